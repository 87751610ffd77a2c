//! The check under Valgrind's Memcheck, which reports any branch or address that depends on
//! undefined bytes. The secret is declared undefined.

use std::env;
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{Leak, Operation, Probe, Secret, planted};

// Client requests, from valgrind.h and memcheck.h.
const RUNNING_ON_VALGRIND: usize = 0x1001;
const COUNT_ERRORS: usize = 0x1201;
const MAKE_MEM_UNDEFINED: usize = 0x4d43_0001;

/// Makes a client request. Outside Valgrind it does nothing and returns 0.
#[allow(unsafe_code)]
fn request(code: usize, first: usize, second: usize) -> usize {
    let arguments = [code, first, second, 0, 0, 0];
    let mut answer = 0;
    // SAFETY: the rotations add up to two full turns and the exchange is of a register with itself.
    // Valgrind recognises the sequence, reads `arguments` and answers in rdx.
    unsafe {
        std::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") &arguments, inout("rdx") answer, options(nostack),
        );
    }
    answer
}

/// Restarts this program under Valgrind, unless it is there already.
pub fn enter() -> Result<()> {
    if request(RUNNING_ON_VALGRIND, 0, 0) != 0 {
        return Ok(());
    }
    let error = Command::new("valgrind")
        .args(["--quiet", "--error-limit=no", "--leak-check=no", "--num-callers=4"])
        .arg(env::current_exe()?)
        .args(env::args_os().skip(1))
        .exec();
    Err(error).context("cannot run valgrind")
}

/// Returns how many of the operations leak.
pub fn check(operations: &[Operation]) -> Result<usize> {
    println!("Valgrind should now report the planted leaks.");
    for (leak, operation) in planted::all() {
        if matches!(leak, Leak::Branch | Leak::Address) {
            ensure!(errors(&operation) > 0, "missed: {}", operation.name);
            println!("caught  {}", operation.name);
        }
    }

    println!("Valgrind should report nothing more.");
    let mut leaks = 0;
    for operation in operations {
        if errors(operation) > 0 {
            println!("LEAK    {}", operation.name);
            leaks += 1;
        }
    }
    Ok(leaks)
}

/// The number of errors that Memcheck finds in an operation, deriving its operands included.
fn errors(operation: &Operation) -> usize {
    let mut secret = Secret::random(1);
    request(MAKE_MEM_UNDEFINED, secret.0.as_mut_ptr().expose_provenance(), secret.0.len());
    let before = request(COUNT_ERRORS, 0, 0);
    (operation.run)(&secret, Probe { mark: || () });
    request(COUNT_ERRORS, 0, 0) - before
}
