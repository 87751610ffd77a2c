//! The command line, and what the two checks share.

mod curve25519;
mod operations;
mod planted;
mod public;
mod secret;
mod trace;
mod valgrind;
mod x25519;

use std::hint::black_box;

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};

use secret::Secret;

#[derive(Parser)]
#[command(about)]
struct Options {
    check: Check,
    /// Check only the operations whose names contain one of these
    operations: Vec<String>,
    /// Fail unless the library uses this backend
    #[arg(long)]
    backend: Option<String>,
    /// Trace by stopping at every instruction: many times slower, with the same result
    #[arg(long)]
    single_step: bool,
}

#[derive(Clone, ValueEnum)]
enum Check {
    /// Follow the secret with Valgrind; build with `--cfg oddcurve_valgrind`
    Valgrind,
    /// Compare runs with different secrets under ptrace
    Trace,
}

/// Something done with a secret.
struct Operation {
    name: String,
    /// Derives the operands from the secret, then hands the call under test to the probe.
    run: fn(&Secret, Probe),
}

/// Tells a check where the call under test starts and ends.
#[derive(Clone, Copy)]
struct Probe {
    mark: fn(),
}

impl Probe {
    /// Runs `call` between two marks. The compiler can move none of its work outside them.
    fn watch<T>(self, call: impl FnOnce() -> T) {
        (self.mark)();
        black_box(black_box(call)());
        (self.mark)();
    }
}

/// The ways in which a secret can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Leak {
    Branch,
    Address,
    /// The indices of a gather or a scatter.
    VectorIndex,
    /// The mask of a masked memory access.
    Mask,
    Division,
}

pub fn run() -> Result<()> {
    let options = Options::parse();
    ensure!(!cfg!(debug_assertions), "debug assertions branch on secrets: build with --release");
    if matches!(options.check, Check::Valgrind) {
        valgrind::enter()?;
    }

    let backend = oddcurve::backend_name();
    if let Some(wanted) = &options.backend {
        ensure!(backend == wanted, "the library uses the {backend} backend, not {wanted}");
    }
    println!("backend: {backend}");

    if matches!(options.check, Check::Trace) {
        public::check()?;
    }

    let mut operations = operations::all();
    let wanted = &options.operations;
    operations.retain(|operation| {
        wanted.is_empty() || wanted.iter().any(|part| operation.name.contains(part))
    });
    ensure!(!operations.is_empty(), "no operation matches");

    let leaks = match options.check {
        Check::Valgrind => valgrind::check(&operations)?,
        Check::Trace => trace::check(&operations, options.single_step)?,
    };
    let count = operations.len();
    ensure!(leaks == 0, "{leaks} of {count} operations leak on the {backend} backend");
    println!("no leak in {count} operations on the {backend} backend");
    Ok(())
}
