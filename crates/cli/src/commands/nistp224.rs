//! `oddcurve nistp224`: the programs `nistp224` and `nistp224-56` of D. J. Bernstein's package.

use std::path::Path;

use anyhow::{Context, Result};
use oddcurve::p224;
use zeroize::Zeroizing;

use crate::report::{self, Status};
use crate::{input, output};

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// Read and write 56-byte points (x, then y) in place of 28-byte ones (x alone)
    #[arg(long)]
    uncompressed: bool,
}

const AFTER_HELP: &str = "\
Reads a 28-byte exponent and then a point from standard input, and writes their product to standard \
output, all as raw bytes. The 28-byte base point is 28 line feeds.

Exit status: 0 for success, 100 for an invalid point or exponent, 111 for short input or a failed \
read or write.";

pub fn run(args: &Args) -> Status {
    let result = if args.uncompressed { filter(p224::nistp224_56) } else { filter(p224::nistp224) };
    result.unwrap_or_else(|error| {
        report::trouble(error);
        Status::FilterTrouble
    })
}

fn filter<const N: usize>(
    multiply: impl Fn(&[u8; N], &[u8; 28]) -> Result<[u8; N], oddcurve::Error>,
) -> Result<Status> {
    let (mut exponent, mut point) = (Zeroizing::new([0; 28]), [0; N]);
    input::read_exact(Path::new("-"), [&mut exponent[..], &mut point]).with_context(|| {
        format!("standard input must hold a 28-byte exponent and a {N}-byte point")
    })?;
    match multiply(&point, &exponent) {
        Ok(product) => output::print_encoded(&*Zeroizing::new(product), true)?,
        Err(error) => {
            report::note(format_args!("invalid point or exponent: {error}"));
            return Ok(Status::FilterRefusal);
        }
    }
    Ok(Status::Success)
}
