//! The stopwatch behind `oddcurve speed`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use blake2::{Blake2s256, Digest};
use oddcurve::Error;

const TIME_PER_OPERATION: Duration = Duration::from_millis(250);

/// The time that each operation takes, if the scheme has it.
#[derive(Default)]
pub struct Timings {
    pub keygen: Option<Duration>,
    pub sign: Option<Duration>,
    pub verify: Option<Duration>,
    pub exchange: Option<Duration>,
    pub mul: Option<Duration>,
    pub mul_base: Option<Duration>,
}

/// 256 distinct cases, which keep the branch predictor from learning one of them by heart.
pub fn from_seeds<C>(case: impl Fn([u8; 32]) -> Result<C, Error>) -> Result<Vec<C>, Error> {
    (0..=u8::MAX).map(|index| case(Blake2s256::digest([index]).into())).collect()
}

/// The time of one `operation`: the median over rounds that each run it on all of `cases`.
pub fn time_each<C, T>(
    cases: &[C],
    operation: impl Fn(&C) -> Result<T, Error>,
) -> Result<Option<Duration>, Error> {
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
    Ok(rounds.get(rounds.len() / 2).copied())
}
