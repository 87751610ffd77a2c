//! No operation may leave anything of a secret in the dead stack or in freed heap.
//!
//! A search for known values would find only the forms that someone thought of. So each operation
//! runs with two secrets, and all that it leaves below its caller's frame must be the same. That
//! rules out keys, nonces, products of keys, and any limb or digit of them.

#[cfg(traces_x86_64)]
pub mod driven;

use std::hint::black_box;

use anyhow::{Result, ensure};
use oddcurve::{jq255e, x25519};
use oddcurve_operations::{Operation, Scheme, Secret, operations};

use super::heap::freed_during;
use super::stack::{DeadStack, halves};
use super::{Report, Selection};

/// Right below the caller, an entry point saves registers that hold the checker's own pointers and
/// counters, which differ from run to run. A word or two of the caller's variables may be among them.
const PROLOGUE: usize = 160;
const CALLERS_WORDS: usize = 2;
const SAVED_REGISTERS: usize = 96;

/// Both leave a key behind, which the check must notice.
const PLANTED: Scheme = Scheme {
    name: "planted",
    on_secrets: |secret, check| {
        #[inline(never)]
        fn copy(key: &[u8; 32]) {
            black_box(&mut { *key });
        }
        operations! { check;
            "key on the stack" => copy(secret.halves()[0]);
            "key on the heap" => drop(black_box(secret.0.to_vec()));
        }
        Ok(())
    },
    on_public_data: None,
};

struct Remains {
    stack: DeadStack,
    heap: Vec<u8>,
}

impl Remains {
    fn of(operation: &dyn Operation) -> Self {
        // A first run may detect the processor's features, or look up a symbol.
        let ((), heap) = freed_during(|| _ = operation.run());
        Self { stack: DeadStack::after(operation), heap }
    }

    /// Where these differ from those of another secret.
    fn difference(&self, other: &Self) -> Option<String> {
        // On 32 bits a pointer or a counter can only be known by being near that of the other run.
        // An Arm caller also copies its variables through the eight registers that are then saved.
        let is_callers = |depth: usize, (a, b): (u32, u32)| {
            let is_copy = self.stack.caller_has(a) && other.stack.caller_has(b);
            a.abs_diff(b) < 1 << 24 || depth < SAVED_REGISTERS && is_copy
        };
        let differs = |&(i, (a, b)): &(usize, (u64, u64))| {
            let is_saved = || match cfg!(target_pointer_width = "64") {
                true => a.max(b) >> 48 == 0,
                false => halves(a).into_iter().zip(halves(b)).all(|pair| is_callers(8 * i, pair)),
            };
            a != b && (8 * i >= PROLOGUE || !is_saved())
        };
        let words = self.stack.below_the_caller().zip(other.stack.below_the_caller());
        let depths: Vec<_> = words.enumerate().filter(differs).map(|(i, _)| 8 * i + 8).collect();
        match (depths.first(), depths.last()) {
            (Some(first), Some(&last))
                if depths.len() > CALLERS_WORDS || last > SAVED_REGISTERS =>
            {
                Some(format!("{} words, from {first} to {last} bytes deep", depths.len()))
            }
            _ => (self.heap != other.heap).then(|| "in freed heap".into()),
        }
    }
}

/// The name of each operation, and what it leaves of a secret.
fn compare(scheme: &Scheme, selection: &Selection) -> Result<Vec<(String, Option<String>)>> {
    let mut runs = Vec::new();
    for secret in [1, 2].map(Secret::random) {
        runs.push(selection.map(scheme, &secret, |operation| Ok(Remains::of(operation)))?);
    }
    let pairs = runs[0].iter().zip(&runs[1]);
    Ok(pairs.map(|((name, first), (_, second))| (name.clone(), first.difference(second))).collect())
}

/// The `par_` calls free blocks that hold the thread pool's pointers, so these are searched instead:
/// for each secret that a call returns.
fn on_all_cores(report: &mut Report) -> Result<()> {
    let random: Vec<_> = (0..100).map(|seed| *Secret::random(seed).halves()[0]).collect();
    let mut search = |name, secrets: Vec<[u8; 32]>, freed: Vec<u8>| {
        let found = |secret: &&[u8; 32]| freed.windows(16).any(|bytes| bytes == &secret[..16]);
        match secrets.iter().filter(found).count() {
            0 => report.ok(name, None),
            count => report.leak(name, &format!("{count} secrets in freed heap")),
        }
    };

    let (keys, freed) = freed_during(|| jq255e::batch::par_exchange_keys(&random));
    let keys = keys.into_iter().collect::<Result<Vec<_>, _>>()?;
    search(
        "jq255e batch::par_exchange_keys",
        keys.iter().map(|key| key.to_bytes()).collect(),
        freed,
    );

    let peers: Vec<_> = keys.iter().map(jq255e::ExchangeKey::public_key).collect();
    let bytes = |all: Vec<Result<oddcurve::SharedSecret, _>>| {
        all.into_iter().map(|secret| secret.map(|s| *s.as_bytes())).collect::<Result<Vec<_>, _>>()
    };
    let (secrets, freed) = freed_during(|| jq255e::batch::par_exchange(&keys[0], &peers));
    search("jq255e batch::par_exchange", bytes(secrets)?, freed);

    let key = x25519::ExchangeKey::from_random_bytes(&random[0])?;
    let (secrets, freed) = freed_during(|| x25519::batch::par_exchange(&key, &random));
    search("x25519 batch::par_exchange", bytes(secrets)?, freed);
    Ok(())
}

pub fn check(selection: &Selection, report: &mut Report) -> Result<()> {
    for (name, residue) in compare(&PLANTED, &Selection::ALL)? {
        ensure!(residue.is_some(), "missed: {name}");
        println!("caught  {name}");
    }
    for scheme in selection.schemes()? {
        for (name, residue) in compare(&scheme, selection)? {
            match residue {
                None => report.ok(&name, None),
                // A public key or a signature differs with the secret, and may be left anywhere.
                Some(_) if name.ends_with("(public)") => {}
                Some(place) => report.leak(&name, &place),
            }
        }
    }
    on_all_cores(report)
}
