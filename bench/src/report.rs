//! The results, and their table.

use sysinfo::{CpuRefreshKind, RefreshKind, System};

/// One operation. Times are in microseconds.
pub struct Row {
    pub name: String,
    pub time: f64,
    /// The fastest build of the fastest peer, if any has the operation.
    pub rival: Option<Rival>,
}

pub struct Rival {
    pub title: &'static str,
    pub build: String,
    pub time: f64,
}

pub struct Report {
    pub rows: Vec<Row>,
    pub backend: String,
    pub processor: String,
    rounds: u32,
}

impl Report {
    pub fn new(rows: Vec<Row>, backend: &str, rounds: u32) -> Self {
        let system =
            System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
        let processor =
            system.cpus().first().map_or("an unknown processor", |cpu| cpu.brand().trim());
        Self { rows, backend: backend.into(), processor: processor.into(), rounds }
    }

    /// Markdown, aligned so that it reads in a terminal too.
    pub fn table(&self) -> String {
        let heading =
            ["Operation", "oddcurve (µs)", "Peer (µs)", "Ratio", "Peer and its best build"];
        let mut lines = vec![heading.map(String::from)];
        lines.extend(self.rows.iter().map(cells));

        let [a, b, c, d, e] = std::array::from_fn(|column| {
            lines.iter().map(|line| line[column].chars().count()).fold(0, usize::max)
        });
        let left = |width| "-".repeat(width);
        let right = |width| format!("{:->width$}", ":");
        lines.insert(1, [left(a), right(b), right(c), right(d), left(e)]);

        let mut text = format!(
            "Backend `{}` on {}, in a plain release build. Minima of {} interleaved rounds.\n\
             The ratio is the peer's time over ours.\n\n",
            self.backend, self.processor, self.rounds
        );
        for [name, ours, theirs, ratio, peer] in lines {
            text +=
                &format!("| {name:a$} | {ours:>b$} | {theirs:>c$} | {ratio:>d$} | {peer:e$} |\n");
        }
        text
    }
}

fn cells(row: &Row) -> [String; 5] {
    let [theirs, ratio, peer] = row.rival.as_ref().map_or_else(Default::default, |rival| {
        [
            format!("{:.2}", rival.time),
            format!("{:.2}", rival.time / row.time),
            format!("{}, {}", rival.title, rival.build),
        ]
    });
    [row.name.clone(), format!("{:.2}", row.time), theirs, ratio, peer]
}
