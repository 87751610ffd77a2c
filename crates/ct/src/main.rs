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
//! Each check first shows that it catches the leaks in `checks/planted.rs`. Use a release build:
//! debug assertions branch on secrets. `.ci/steps/valgrind` and `.ci/steps/trace` check each backend.

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod checks;

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn main() -> anyhow::Result<()> {
    checks::run()
}

#[cfg(not(all(target_os = "linux", target_arch = "x86_64")))]
fn main() -> Result<(), &'static str> {
    Err("the constant-time checks need Linux on x86-64")
}
