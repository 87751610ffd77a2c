//! The results as a bar chart.

use crate::report::Report;

const WIDTH: usize = 840;
const HEADER: usize = 64;
const ROW: usize = 34;
/// Where the bars start, and the length of the longest.
const AXIS: usize = 260;
const LONGEST: f64 = 420.0;
const OURS: &str = "#1f6feb";
const THEIRS: &str = "#afb8c1";

/// A pair of bars for each row, all on one scale that starts at zero.
pub fn svg(report: &Report) -> String {
    let rows = &report.rows;
    let times =
        rows.iter().flat_map(|row| [Some(row.time), row.rival.as_ref().map(|rival| rival.time)]);
    let scale = LONGEST / times.flatten().fold(0.0, f64::max);
    let bar = |y: usize, time: f64, colour: &str, label: &str| {
        let length = time * scale;
        format!(
            "<rect x='{AXIS}' y='{y}' width='{length:.1}' height='12' fill='{colour}'/>\n\
             <text x='{:.1}' y='{}' font-size='11'>{time:.2} {}</text>\n",
            AXIS as f64 + length + 5.0,
            y + 10,
            escape(label)
        )
    };

    let height = HEADER + ROW * rows.len() + 8;
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height}' \
         viewBox='0 0 {WIDTH} {height}' font-family='sans-serif' font-size='13' fill='#1f2328'>\n\
         <rect width='100%' height='100%' fill='#fff'/>\n\
         <text x='16' y='26' font-size='16' font-weight='bold'>\
         Microseconds per operation (shorter is faster)</text>\n\
         <text x='16' y='46'>Backend {} on {}. At the right, the peer's time over ours.</text>\n",
        escape(&report.backend),
        escape(&report.processor)
    );
    for (i, row) in rows.iter().enumerate() {
        let y = HEADER + ROW * i;
        let middle = y + 17;
        svg += &format!(
            "<text x='{}' y='{middle}' text-anchor='end'>{}</text>\n",
            AXIS - 10,
            escape(&row.name)
        );
        svg += &bar(y, row.time, OURS, "oddcurve");
        if let Some(rival) = &row.rival {
            svg += &bar(y + 13, rival.time, THEIRS, rival.title);
            svg += &format!(
                "<text x='{}' y='{middle}' text-anchor='end' font-weight='bold'>{:.2}×</text>\n",
                WIDTH - 16,
                rival.time / row.time
            );
        }
    }
    svg + "</svg>\n"
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}
