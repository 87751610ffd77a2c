//! The stopwatch behind `oddcurve speed`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use oddcurve_facade::{
    Create, Error, Exchange, Mode, Options, SigningKey, Source, Verify, Visitor,
};
use sha2::{Digest, Sha256};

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

type Measure = fn(&mut Timings) -> Result<(), Error>;

/// Collects what can be measured in one scheme.
struct Plan<'a>(&'a str, Vec<Measure>);

impl Visitor for Plan<'_> {
    fn signatures<K: SigningKey>(&mut self, scheme: &str) {
        self.1.extend((scheme == self.0).then_some(signatures::<K> as Measure));
    }

    fn exchange<K: Exchange + Create>(&mut self, scheme: &str) {
        self.1.extend((scheme == self.0).then_some(exchange::<K> as Measure));
    }

    fn ibs<G>(&mut self, _: &str) {}
}

pub fn of(scheme: &str) -> Result<Timings, Error> {
    let (mut plan, mut timings) = (Plan(scheme, Vec::new()), Timings::default());
    oddcurve_facade::visit_schemes(&mut plan);
    plan.1.iter().try_for_each(|measure| measure(&mut timings))?;
    macro_rules! groups {
        ($($group:ident)*) => {$(
            if scheme == stringify!($group) {
                use oddcurve::$group::{Element, Scalar};
                let scalars = from_seeds(|seed| Ok(Scalar::from_bytes_reduced(&seed)))?;
                let element = Element::mul_base(&scalars[0]);
                timings.mul = time_each(&scalars, |&k| Ok(element * k))?;
                timings.mul_base = time_each(&scalars, |k| Ok(Element::mul_base(k)))?;
            }
        )*};
    }
    groups!(jq255e jq255s do255e do255s ristretto255);
    Ok(timings)
}

fn keygen<K: Create>() -> Result<Option<Duration>, Error> {
    time_each(&from_seeds(Ok)?, |seed| Ok(K::create(Source::Random(seed))?.public_bytes()))
}

/// A key's seed serves as its message too.
fn signatures<K: SigningKey>(timings: &mut Timings) -> Result<(), Error> {
    let raw = &Options { mode: Mode::Raw, ..Options::default() };
    let cases = from_seeds(|seed| {
        let key = K::create(Source::Random(&seed))?;
        Ok((seed, key.public(), key.sign(&seed, raw)?, key))
    })?;
    timings.keygen = keygen::<K>()?;
    timings.sign = time_each(&cases, |(seed, .., key)| key.sign(seed, raw))?;
    timings.verify =
        time_each(&cases, |(seed, public, signature, _)| public.verify(seed, signature, raw))?;
    Ok(())
}

fn exchange<K: Exchange + Create>(timings: &mut Timings) -> Result<(), Error> {
    let mine = K::create(Source::System)?;
    let peers = from_seeds(|seed| Ok(K::create(Source::Random(&seed))?.public_bytes()))?;
    if timings.keygen.is_none() {
        timings.keygen = keygen::<K>()?;
    }
    timings.exchange = time_each(&peers, |peer| mine.exchange(peer))?;
    Ok(())
}

/// 256 distinct cases, which keep the branch predictor from learning one of them by heart.
fn from_seeds<C>(case: impl Fn([u8; 32]) -> Result<C, Error>) -> Result<Vec<C>, Error> {
    (0..=u8::MAX).map(|index| case(Sha256::digest([index]).into())).collect()
}

/// The time of one `operation`: the median over rounds that each run it on all of `cases`.
fn time_each<C, T>(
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
