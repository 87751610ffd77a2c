//! `oddcurve speed`

mod timing;

use std::time::Duration;

use anyhow::Result;
use oddcurve_formats::Scheme;

use crate::choices;
use crate::output::print_line;

#[derive(clap::Args)]
pub struct Args {
    /// Time only this scheme
    #[arg(long, value_parser = choices::scheme())]
    scheme: Option<&'static Scheme>,
}

pub fn run(args: &Args) -> Result<()> {
    print_line(format_args!("backend: {}", oddcurve::backend_name()))?;
    print_line("microseconds per operation, on one core, with 32-byte raw messages")?;
    print_row(
        "scheme",
        ["keygen", "sign", "verify", "exchange", "mul", "mul_base"].map(String::from),
    )?;
    for scheme in Scheme::all() {
        if args.scheme.is_none_or(|chosen| chosen == scheme) {
            let t = timing::of(scheme.name())?;
            let times = [t.keygen, t.sign, t.verify, t.exchange, t.mul, t.mul_base];
            print_row(scheme.name(), times.map(cell))?;
        }
    }
    Ok(())
}

fn cell(time: Option<Duration>) -> String {
    time.map_or("-".to_owned(), |time| format!("{:.2}", time.as_secs_f64() * 1e6))
}

fn print_row(title: &str, cells: [String; 6]) -> Result<()> {
    let cells = cells.map(|cell| format!("{cell:>10}")).concat();
    print_line(format_args!("{title:<12}{cells}"))
}
