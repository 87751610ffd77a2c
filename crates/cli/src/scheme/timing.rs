//! The stopwatch behind `oddcurve speed`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use oddcurve::Error;

const TIME_PER_OPERATION: Duration = Duration::from_millis(250);

/// The time of one `operation`: the median over rounds that each run it on all of `cases`.
pub fn time_each<C, T>(
    cases: &[C],
    operation: impl Fn(&C) -> Result<T, Error>,
) -> Result<Duration, Error> {
    let mut rounds = Vec::new();
    let start = Instant::now();
    while rounds.is_empty() || start.elapsed() < TIME_PER_OPERATION {
        let round = Instant::now();
        for case in cases {
            black_box(operation(black_box(case))?);
        }
        rounds.push(round.elapsed() / cases.len() as u32);
    }
    rounds.sort_unstable();
    Ok(rounds[rounds.len() / 2])
}
