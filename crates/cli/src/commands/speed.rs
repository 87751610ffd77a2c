//! `oddcurve speed`

use anyhow::Result;

use crate::output::print_line;
use crate::scheme::{self, Scheme};

#[derive(clap::Args)]
pub struct Args {
    /// Time only this scheme
    #[arg(long, value_parser = scheme::parser())]
    scheme: Option<&'static dyn Scheme>,
}

pub fn run(args: &Args) -> Result<()> {
    print_line(format_args!("backend: {}", oddcurve::backend_name()))?;
    print_line("microseconds per operation, on one core, with 32-byte raw messages")?;
    print_row("scheme", ["keygen", "sign", "verify", "exchange"].map(String::from))?;
    for &scheme in scheme::ALL {
        if args.scheme.is_none_or(|chosen| chosen == scheme) {
            let times = scheme.timings()?;
            let times = [times.keygen, times.sign, times.verify, times.exchange];
            print_row(scheme.name(), times.map(|time| format!("{:.2}", time.as_secs_f64() * 1e6)))?;
        }
    }
    Ok(())
}

fn print_row(title: &str, cells: [String; 4]) -> Result<()> {
    let cells = cells.map(|cell| format!("{cell:>10}")).concat();
    print_line(format_args!("{title:<10}{cells}"))
}
