//! Interleaves the workers' rounds and keeps the minima.

use anyhow::{Result, ensure};

use crate::Peer;
use crate::report::{Rival, Row};
use crate::worker::Worker;

/// The least time seen for each slice of a row's inputs.
///
/// Noise only adds time, and a short slice often escapes it. Summing over the slices still counts
/// every input, so a variable-time operation is not judged by its luckiest ones.
#[derive(Clone, Default)]
struct Minima(Vec<f64>);

impl Minima {
    fn record(&mut self, round: &[f64]) {
        self.0.resize(round.len(), f64::INFINITY);
        for (least, time) in self.0.iter_mut().zip(round) {
            *least = least.min(*time);
        }
    }

    /// `None` if the worker lacks the row.
    fn microseconds(&self) -> Option<f64> {
        (!self.0.is_empty()).then(|| self.0.iter().sum::<f64>() / 1000.0)
    }
}

/// Measures the named rows, having checked that the peers compute what we do.
pub fn rows(
    names: &[String],
    ours: &mut Worker,
    peers: &mut [(&Peer, Worker)],
    rounds: u32,
) -> Result<Vec<Row>> {
    for name in names {
        let expected = ours.outputs(name)?;
        for (peer, worker) in peers.iter_mut() {
            if peer.same_outputs && worker.rows.contains(name) {
                ensure!(
                    worker.outputs(name)? == expected,
                    "{name}: our outputs differ from those of {}",
                    peer.title
                );
            }
        }
    }

    eprintln!("measuring");
    let mut workers = vec![ours];
    workers.extend(peers.iter_mut().map(|(_, worker)| worker));
    let mut minima = vec![vec![Minima::default(); workers.len()]; names.len()];
    for round in 0..rounds as usize {
        for (name, minima) in names.iter().zip(&mut minima) {
            // A different worker goes first each round.
            for turn in 0..workers.len() {
                let i = (round + turn) % workers.len();
                if workers[i].rows.contains(name) {
                    minima[i].record(&workers[i].time(name)?);
                }
            }
        }
    }

    let row = |(name, minima): (&String, Vec<Minima>)| {
        let rivals = peers.iter().zip(&minima[1..]).filter_map(|((peer, worker), minima)| {
            Some(Rival {
                title: peer.title,
                build: match worker.backend.as_str() {
                    "default" => worker.build.clone(),
                    backend => format!("{} with {backend}", worker.build),
                },
                time: minima.microseconds()?,
            })
        });
        Row {
            name: name.clone(),
            time: minima[0].microseconds().expect("the rows are ours"),
            rival: rivals.min_by(|a, b| a.time.total_cmp(&b.time)),
        }
    };
    Ok(names.iter().zip(minima).map(row).collect())
}
