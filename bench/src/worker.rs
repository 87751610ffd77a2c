//! Builds a worker and talks to it. `workers/src/lib.rs` describes the protocol.

use std::env::consts::EXE_SUFFIX;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::root;

/// A set of compiler flags, with a target folder of its own.
pub struct Build {
    name: String,
    flag: String,
}

impl Build {
    pub fn plain() -> Self {
        Self { name: "plain".into(), flag: String::new() }
    }

    pub fn native() -> Self {
        Self { name: "native".into(), flag: "-Ctarget-cpu=native".into() }
    }

    /// The best that a processor without AVX-512 would allow.
    pub fn without_avx512(self) -> Self {
        match self.flag.is_empty() || !cfg!(target_arch = "x86_64") {
            true => self,
            false => Self {
                name: format!("{}-narrow", self.name),
                flag: format!("{}\x1f-Ctarget-feature=-avx512f", self.flag),
            },
        }
    }

    pub fn backend(name: &str) -> Self {
        Self { name: name.into(), flag: format!("--cfg=oddcurve_backend=\"{name}\"") }
    }
}

/// A running worker.
pub struct Worker {
    pub build: String,
    pub backend: String,
    pub rows: Vec<String>,
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Worker {
    pub fn start(name: &str, build: &Build) -> Result<Self> {
        eprintln!("building {name} ({})", build.name);
        let target = root().join("target").join(&build.name);
        let status = Command::new(env!("CARGO"))
            .current_dir(root())
            .args(["build", "--quiet", "--release", "--package", "workers"])
            .args(["--bin", name, "--features", name, "--target-dir"])
            .arg(&target)
            // This overrides the flags of the environment and of Cargo's configuration.
            .env("CARGO_ENCODED_RUSTFLAGS", &build.flag)
            .status()
            .context("cannot run cargo")?;
        ensure!(status.success(), "the {name} worker does not build");

        let mut child = Command::new(target.join(format!("release/{name}{EXE_SUFFIX}")))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start the {name} worker"))?;
        let mut answers = BufReader::new(child.stdout.take().expect("piped"));
        let backend = read_line(&mut answers)?;
        let rows = read_line(&mut answers)?.split('\t').map(String::from).collect();
        Ok(Self { build: build.name.clone(), backend, rows, child, answers })
    }

    /// A hash of the row's outputs.
    pub fn outputs(&mut self, row: &str) -> Result<String> {
        self.ask("outputs", row)
    }

    /// Runs one round. The parts, one for each slice of the inputs, add up to the mean time of an
    /// operation in nanoseconds.
    pub fn time(&mut self, row: &str) -> Result<Vec<f64>> {
        self.ask("time", row)?.split(' ').map(|part| Ok(part.parse()?)).collect()
    }

    fn ask(&mut self, verb: &str, row: &str) -> Result<String> {
        let requests = self.child.stdin.as_mut().expect("piped");
        requests.write_all(format!("{verb} {row}\n").as_bytes())?;
        read_line(&mut self.answers)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // Waiting closes the worker's input, which ends it.
        let _ = self.child.wait();
    }
}

fn read_line(answers: &mut impl BufRead) -> Result<String> {
    Ok(answers.lines().next().context("a worker stopped early")??)
}
