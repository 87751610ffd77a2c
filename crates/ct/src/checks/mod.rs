//! The command line, and what the checks share.

mod answers;
#[cfg(traces_x86_64)]
mod driver;
mod heap;
#[cfg(target_os = "linux")]
mod planted;
mod residue;
mod stack;
#[cfg(traces_x86_64)]
mod timing;
#[cfg(traces)]
mod trace;
#[cfg(target_os = "linux")]
mod valgrind;

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};
use oddcurve_operations::{Operation, Scheme, Secret};

#[derive(Parser)]
#[command(about)]
struct Options {
    check: Check,
    /// Check only the operations whose names contain one of these
    operations: Vec<String>,
    /// Fail unless the library uses this backend
    #[arg(long)]
    backend: Option<String>,
    /// On x86-64, trace everything under ptrace: thousands of times slower, with the same result
    #[arg(long)]
    ptrace: bool,
    /// Check the built library behind the driver in LD_PRELOAD, on x86-64 Linux
    #[arg(long, conflicts_with_all = ["backend", "ptrace"])]
    driver: bool,
    /// How often to time each operation
    #[arg(long, default_value_t = 20_000)]
    measurements: usize,
    /// List the operations that pass, too
    #[arg(long)]
    verbose: bool,
}

#[derive(Clone, ValueEnum)]
enum Check {
    /// Follow the secret with Valgrind; build with `--cfg oddcurve_valgrind`
    Valgrind,
    /// Compare the instructions and addresses of runs with different secrets
    Trace,
    /// Compare the time taken with a fixed secret and with random ones
    Timing,
    /// Measure the stack that each operation takes
    Stack,
    /// Look for secrets in the dead stack and in freed heap
    Residue,
    /// Print hashes of results, to compare with those of another backend
    Answers,
}

/// The ways in which a secret can show in a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg(traces)]
enum Leak {
    Branch,
    Address,
    /// The indices of a gather or a scatter.
    #[cfg(traces_x86_64)]
    VectorIndex,
    /// The mask of a masked memory access.
    #[cfg(traces_x86_64)]
    Mask,
    Division,
}

/// Builds for Valgrind leave out the code for public data, which is slow to compile.
const SCHEMES: [Scheme; Scheme::ALL.len()] = {
    let mut schemes: [Scheme; Scheme::ALL.len()] =
        *Scheme::ALL.first_chunk().expect("the same length");
    let mut i = 0;
    while cfg!(oddcurve_valgrind) && i < Scheme::ALL.len() {
        schemes[i].on_public_data = None;
        i += 1;
    }
    schemes
};

/// The operations whose names contain one of some words, or all if there are no words.
struct Selection(Vec<String>);

impl Selection {
    const ALL: Self = Self(Vec::new());

    /// The schemes that have a selected operation.
    fn schemes(&self) -> Result<Vec<Scheme>> {
        let mut schemes = Vec::new();
        for scheme in &SCHEMES {
            if self.0.is_empty() || !self.map(scheme, &Secret::ZERO, |_| Ok(()))?.is_empty() {
                schemes.push(*scheme);
            }
        }
        ensure!(!schemes.is_empty(), "no operation matches");
        Ok(schemes)
    }

    /// The name of each selected operation of a scheme, and what `observe` makes of it.
    ///
    /// Not inlined, so that for all calls from one frame the operands are at the same addresses.
    #[inline(never)]
    fn map<T>(
        &self,
        scheme: &Scheme,
        secret: &Secret,
        mut observe: impl FnMut(&dyn Operation) -> Result<T>,
    ) -> Result<Vec<(String, T)>> {
        let (secret, mut results) = (*secret, Vec::new());
        (scheme.on_secrets)(std::hint::black_box(&secret), &mut |name, operation| {
            let name = format!("{} {name}", scheme.name);
            if self.0.is_empty() || self.0.iter().any(|word| name.contains(word)) {
                results.push(observe(operation).map(|result| (name, result)));
            }
        })?;
        results.into_iter().collect()
    }
}

/// Prints and counts the verdicts.
#[derive(Default)]
struct Report {
    verbose: bool,
    passed: usize,
    leaks: usize,
}

impl Report {
    fn ok(&mut self, name: &str, figure: Option<String>) {
        self.passed += 1;
        if self.verbose {
            println!("ok      {name}{}", figure.map_or(String::new(), |text| format!(": {text}")));
        }
    }

    fn leak(&mut self, name: &str, evidence: &str) {
        self.leaks += 1;
        println!("LEAK    {name}: {evidence}");
    }

    fn conclude(self, place: &str) -> Result<()> {
        let Self { passed, leaks, .. } = self;
        ensure!(leaks == 0, "{leaks} of {} operations leak {place}", passed + leaks);
        println!("no leak in {passed} operations {place}");
        Ok(())
    }
}

/// Keeps this process and its children on one core: one clock, and the quickest switches.
#[cfg(traces_x86_64)]
fn pin_to_this_core() -> Result<()> {
    use nix::sched::{CpuSet, sched_getcpu, sched_setaffinity};

    let mut cores = CpuSet::new();
    cores.set(sched_getcpu()?)?;
    Ok(sched_setaffinity(nix::unistd::Pid::this(), &cores)?)
}

#[cfg(traces_x86_64)]
fn through_driver(options: Options) -> Result<()> {
    let selection = Selection(options.operations);
    let mut report = Report { verbose: options.verbose, ..Report::default() };
    match options.check {
        Check::Trace => trace::check_driver(&selection, &mut report)?,
        Check::Residue => {
            stack::on_a_large_stack(|| residue::driven::check(&selection, &mut report))?
        }
        _ => anyhow::bail!("a driver serves only `trace` and `residue`"),
    }
    report.conclude("in the built library")
}

pub fn run() -> Result<()> {
    let options = Options::parse();
    if options.driver {
        #[cfg(traces_x86_64)]
        return through_driver(options);
        #[cfg(not(traces_x86_64))]
        anyhow::bail!("a driver needs Linux on x86-64");
    }
    #[cfg(target_os = "linux")]
    if matches!(options.check, Check::Valgrind) {
        valgrind::enter()?;
    }

    let backend = oddcurve::backend_name();
    if let Some(wanted) = &options.backend {
        ensure!(backend == wanted, "the library uses the {backend} backend, not {wanted}");
    }
    println!("backend: {backend}");

    let selection = Selection(options.operations);
    let mut report = Report { verbose: options.verbose, ..Report::default() };
    match options.check {
        #[cfg(not(target_os = "linux"))]
        Check::Valgrind => anyhow::bail!("this check needs Linux"),
        #[cfg(target_os = "linux")]
        Check::Valgrind => valgrind::check(&selection, &mut report)?,
        Check::Residue => stack::on_a_large_stack(|| residue::check(&selection, &mut report))?,
        #[cfg(not(traces_x86_64))]
        Check::Timing => anyhow::bail!("this check needs Linux on x86-64"),
        #[cfg(not(traces))]
        Check::Trace => anyhow::bail!("this check needs Linux on x86-64 or AArch64"),
        #[cfg(traces)]
        Check::Trace => {
            for Scheme { name, on_public_data, .. } in selection.schemes()? {
                let right = on_public_data.map_or(Ok(true), |run| run())?;
                ensure!(right, "{name} gives wrong results on public data");
            }
            trace::check(&selection, options.ptrace, &mut report)?;
        }
        Check::Answers => return answers::print(),
        Check::Stack => {
            return stack::on_a_large_stack(|| stack::check(&selection, options.verbose));
        }
        #[cfg(traces_x86_64)]
        Check::Timing => timing::check(&selection, options.measurements, &mut report)?,
    }
    report.conclude(&format!("on the {backend} backend"))
}
