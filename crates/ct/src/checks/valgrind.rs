//! The check under Valgrind's Memcheck, which reports any branch or address that depends on
//! undefined bytes. The secret is declared undefined.

use std::env;
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use oddcurve::hazmat::valgrind_request as request;
use oddcurve_operations::{Scheme, Secret};

use super::{Report, Selection, planted};

// Client requests, from valgrind.h and memcheck.h.
const RUNNING_ON_VALGRIND: usize = 0x1001;
const COUNT_ERRORS: usize = 0x1201;
const MAKE_MEM_UNDEFINED: usize = 0x4d43_0001;

/// Restarts this program under Valgrind, unless it is there already.
pub fn enter() -> Result<()> {
    if request(RUNNING_ON_VALGRIND, 0, 0) != 0 {
        return Ok(());
    }
    const RESTARTED: &str = "ODDCURVE_CT_RESTARTED";
    ensure!(
        env::var_os(RESTARTED).is_none(),
        "backend/valgrind.rs has no client request for this processor"
    );
    let error = Command::new("valgrind")
        .env(RESTARTED, "1")
        .args(["--quiet", "--error-limit=no", "--leak-check=no", "--num-callers=4"])
        .arg(env::current_exe()?)
        .args(env::args_os().skip(1))
        .exec();
    Err(error).context("cannot run valgrind")
}

pub fn check(selection: &Selection, report: &mut Report) -> Result<()> {
    println!("Valgrind should now report the planted leaks.");
    for (name, errors) in errors(&planted::IN_FLOW, &Selection::ALL)?.1 {
        ensure!(errors > 0, "missed: {name}");
        println!("caught  {name}");
    }

    println!("Valgrind should report nothing more.");
    for scheme in selection.schemes()? {
        let (elsewhere, operations) = errors(&scheme, selection)?;
        if elsewhere > 0 {
            report.leak(scheme.name, "in deriving the operands");
        }
        for (name, errors) in operations {
            match errors {
                0 => report.ok(&name, None),
                _ => report.leak(&name, "see above"),
            }
        }
    }
    Ok(())
}

/// The number of errors that Memcheck finds outside a scheme's operations, and in each of them.
fn errors(scheme: &Scheme, selection: &Selection) -> Result<(usize, Vec<(String, usize)>)> {
    let count = || request(COUNT_ERRORS, 0, 0);
    let mut secret = Secret::SAMPLES[0];
    request(MAKE_MEM_UNDEFINED, secret.0.as_mut_ptr().expose_provenance(), secret.0.len());
    let start = count();
    let operations = selection.map(scheme, &secret, |operation| {
        let before = count();
        operation.run();
        Ok(count() - before)
    })?;
    let inside: usize = operations.iter().map(|(_, errors)| errors).sum();
    Ok((count() - start - inside, operations))
}
