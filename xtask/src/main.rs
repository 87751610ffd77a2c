//! Generators of the tables, the assembly and the README's picture.

mod armv6;
mod asm;
mod formula;
mod generate;
mod overview;
mod p224;
mod riscv32;
mod tables;
mod thumb;

use std::path::Path;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// Write the library's generated files
    Generate {
        /// Write nothing, and fail if a file is not what its generator gives
        #[arg(long)]
        check: bool,
    },
}

/// The root of the repository.
fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Generate { check } => generate::run(check),
    }
}
