//! The README's picture, drawn from the tables in `docs/performance`.

mod ratios;
mod tables;

use anyhow::Result;

use crate::generate::Generated;
use ratios::{Machine, OPERATIONS, Ratio};

const LEFT: usize = 220;
const TOP: usize = 104;
const CELL: [usize; 2] = [84, 42];

pub fn file() -> Result<Generated> {
    let path = "../../../docs/performance/overview.svg".into();
    Ok(Generated { path, contents: svg(&ratios::all()?).into() })
}

fn svg(machines: &[Machine]) -> String {
    let [width, height] =
        [LEFT + OPERATIONS.len() * CELL[0] + 12, TOP + machines.len() * CELL[1] + 12];
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
         viewBox='0 0 {width} {height}' font-family='sans-serif' font-size='13' fill='#1f2328'>\n\
         <rect width='100%' height='100%' fill='#fff'/>\n\
         <text x='16' y='26' font-size='16' font-weight='bold'>The best peer's time over ours</text>\n\
         <text x='16' y='46'>Blue is a lead and orange a loss, against the peers that we ran or \
         quote. An empty cell has none.</text>\n"
    );
    for (column, operation) in OPERATIONS.iter().enumerate() {
        let (scheme, call) = operation.split_once(' ').expect("two words");
        let x = LEFT + column * CELL[0] + CELL[0] / 2;
        svg += &two_lines([x, TOP - CELL[1]], "middle", scheme, call);
    }
    for (row, Machine { name, method, ratios }) in machines.iter().enumerate() {
        let y = TOP + row * CELL[1];
        svg += &two_lines([16, y], "start", name, method);
        for (column, ratio) in ratios.iter().enumerate() {
            svg.extend(ratio.iter().map(|ratio| cell([LEFT + column * CELL[0], y], ratio)));
        }
    }
    svg + "</svg>\n"
}

fn cell([x, y]: [usize; 2], Ratio { value, peer }: &Ratio) -> String {
    let (colour, lead) = if *value >= 1.0 { ("#1f6feb", *value) } else { ("#f0620a", 1.0 / value) };
    let (opacity, [width, height]) = (0.65 - 0.6 / lead, CELL.map(|side| side - 2));
    format!(
        "<rect x='{}' y='{y}' width='{width}' height='{height}' fill='{colour}' \
         fill-opacity='{opacity:.2}'/>\n{}",
        x + 1,
        two_lines([x + CELL[0] / 2, y], "middle", &format!("{value:.2}"), peer)
    )
}

fn two_lines([x, y]: [usize; 2], anchor: &str, first: &str, second: &str) -> String {
    let line = |down, style, text: &str| {
        let text = text.replace('&', "&amp;").replace('<', "&lt;");
        format!("<text x='{x}' y='{}' text-anchor='{anchor}' {style}>{text}</text>\n", y + down)
    };
    line(18, "font-weight='bold'", first) + &line(33, "font-size='11'", second)
}
