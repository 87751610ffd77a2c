//! Runs the library's point formulas on symbols, and prints each step as a line of JSON.

mod lanes;
mod symbols;
mod trio;

use oddcurve::hazmat::{proofs::recite, run_formulas};
use symbols::Symbols;

// The library's own source of the three-lane ladder finds these under the names that it imports.
use trio::{backend, curve};

fn main() {
    run_formulas::<Symbols>();
    recite(Symbols);
    trio::recite();
}
