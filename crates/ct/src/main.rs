//! Checks on the compiled code that no branch or address depends on a secret.
//!
//! One list, in `crates/operations`, drives three checks that complement each other.
//!
//! - `valgrind` marks the secret as undefined and has Memcheck follow it. That covers every value
//!   of the secret, but Valgrind cannot run AVX-512 and does not look at divisions.
//! - `trace` runs the code on the real processor with several secrets and compares the runs. That
//!   covers every instruction set, but only those secrets.
//! - `timing` measures the time taken. That needs no model of what leaks, but a quiet machine.
//!
//! `residue` looks for secrets in what an operation leaves behind, and `stack` measures its depth.
//! Each check first shows that it catches leaks that were planted for it. Use a release build.
//! `.ci/steps/valgrind` and `.ci/steps/trace` check each backend. `.ci/steps/shipped` checks the C
//! library and the Python package, through the lists in `drivers`.

mod checks;

fn main() -> anyhow::Result<()> {
    checks::run()
}
