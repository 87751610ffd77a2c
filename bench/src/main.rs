//! Measures oddcurve and its peers side by side:
//!
//! ```text
//! cargo run --release --manifest-path bench/Cargo.toml -- [ROW]... [--peer NAME] [--backend NAME] [--write]
//! ```
//!
//! Each library is built into a worker program, once for each set of compiler flags. The workers
//! stay alive on one core and take turns at short rounds, so that all meet the same conditions.
//! Only the peers that the chosen rows need are built. aws-lc needs a C compiler, and
//! OpenSSL needs the system's library with its headers (on Debian, libssl-dev and pkg-config).
//!
//! To add a row, add it under one name to the workers in `workers/src/bin`. To add a peer, give it
//! a worker there, a feature in `workers/Cargo.toml` and an entry in [`PEERS`].

mod chart;
mod measure;
mod report;
mod worker;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use report::Report;
use worker::{Build, Worker};

/// A library that we measure against. It is credited with its best build on each row.
struct Peer {
    /// The name of its worker, and of the feature that builds it.
    worker: &'static str,
    title: &'static str,
    /// What the names of its rows start with.
    rows: &'static [&'static str],
    builds: &'static [fn() -> Build],
    /// Whether it computes the same function on those rows, and so must give our outputs.
    same_outputs: bool,
}

impl Peer {
    const fn new(worker: &'static str, title: &'static str, rows: &'static [&'static str]) -> Self {
        Self { worker, title, rows, builds: &[Build::plain, Build::native], same_outputs: true }
    }

    fn has(&self, row: &str) -> bool {
        self.rows.iter().any(|start| row.starts_with(start))
    }
}

const S2N_BIGNUM_ROWS: &[&str] = &["ed25519 keygen", "ed25519 sign", "ed25519 verify", "x25519"];

const PEERS: &[Peer] = &[
    Peer::new("crrl", "crrl 0.9", &["jq255"]),
    Peer::new("dalek", "dalek 5", &["ed25519", "ristretto255"]),
    Peer {
        same_outputs: false,
        ..Peer::new("dalek", "dalek 5 ristretto255", &["jq255e multiscalar", "jq255s multiscalar"])
    },
    Peer {
        builds: &[Build::native],
        ..Peer::new("ed25519-simd", "ed25519-simd 0.1", &["ed25519 wire"])
    },
    Peer::new("graviola", "graviola 0.4", S2N_BIGNUM_ROWS),
    Peer::new("hpke", "hpke 0.15", &["x25519 seal", "x25519 open", "x25519 batch open"]),
    // It picks its assembly at run time, so one build is its best.
    Peer { builds: &[Build::plain], ..Peer::new("aws-lc", "aws-lc-rs 1.20", S2N_BIGNUM_ROWS) },
    // The system's library, which no flag of ours changes.
    Peer { builds: &[Build::plain], ..Peer::new("openssl", "OpenSSL", &["p224"]) },
    Peer::new("p224", "p224 0.14", &["p224"]),
];

#[derive(Parser)]
#[command(about)]
struct Options {
    /// Measure only the rows whose names contain one of these, such as "jq255e" or "verify"
    rows: Vec<String>,
    /// Measure against this peer only; may be repeated
    #[arg(long, value_parser = ["crrl", "dalek", "ed25519-simd", "graviola", "hpke", "aws-lc", "openssl", "p224"])]
    peer: Vec<String>,
    /// Force one of oddcurve's backends
    #[arg(long, value_parser = ["portable32", "portable", "adx", "avx2", "ifma", "aarch64", "neon"])]
    backend: Option<String>,
    /// Passes over the inputs, for each row and worker
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Write the table and the chart to docs/performance, under the backend's name
    #[arg(long)]
    write: bool,
}

/// The folder of this package.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn main() -> Result<()> {
    let options = Options::parse();

    let build = options.backend.as_deref().map_or_else(Build::plain, Build::backend);
    let mut ours = Worker::start("oddcurve", &build)?;
    if let Some(wanted) = &options.backend {
        ensure!(
            ours.backend == *wanted,
            "{wanted} cannot run here: the library chose {}",
            ours.backend
        );
    }
    let mut names = ours.rows.clone();
    names.retain(|name| {
        options.rows.is_empty() || options.rows.iter().any(|part| name.contains(part))
    });
    ensure!(!names.is_empty(), "no row matches; the rows are: {}", ours.rows.join(", "));

    let mut peers = Vec::new();
    for peer in PEERS {
        let wanted = options.peer.is_empty() || options.peer.iter().any(|name| name == peer.worker);
        if wanted && names.iter().any(|name| peer.has(name)) {
            for build in peer.builds {
                let build = if ours.backend == "ifma" { build() } else { build().without_avx512() };
                let mut worker = Worker::start(peer.worker, &build)?;
                worker.rows.retain(|row| peer.has(row));
                peers.push((peer, worker));
            }
        }
    }

    let rows = measure::rows(&names, &mut ours, &mut peers, options.rounds)?;
    let report = Report::new(rows, &ours.backend, options.rounds);
    print!("{}", report.table());

    if options.write {
        let folder = root().join("../docs/performance");
        fs::create_dir_all(&folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        for (ending, text) in [(".md", report.table()), (".svg", chart::svg(&report))] {
            let path = folder.join(format!("{}{ending}", ours.backend));
            fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
            eprintln!("wrote {}", path.display());
        }
    }
    Ok(())
}
