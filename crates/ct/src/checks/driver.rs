//! The operations of a built library, in place of those that this program was compiled with.
//!
//! A driver is a shared object in `LD_PRELOAD`; `crates/ct/drivers/driver.h` has its side. The library
//! behind it uses the C heap, and perhaps an interpreter's, so its addresses depend on all that has
//! run before. Each secret therefore gets a process of its own, and all start from the same state.

#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_void};
use std::io::{BufReader, BufWriter, PipeReader, Read, Write};

use anyhow::{Context, Result, ensure};
use nix::libc;
use nix::sys::signal::{Signal, kill};
use nix::sys::wait::waitpid;
use nix::unistd::{ForkResult, Pid, fork};
use oddcurve_operations::{Check, Operation, Scheme, Secret};

use super::{Report, Selection, heap};

pub const OPERATIONS: Scheme = list("library", |secret, check| each(c"operations", secret, check));
pub const IN_TRACES: Scheme = list("planted", |secret, check| each(c"in_traces", secret, check));
pub const IN_RESIDUE: Scheme = list("planted", |secret, check| each(c"in_residue", secret, check));

type Outcome = Result<(), oddcurve::Error>;

const fn list(name: &'static str, on_secrets: fn(&Secret, Check) -> Outcome) -> Scheme {
    Scheme { name, on_secrets, on_public_data: None }
}

type Call = extern "C" fn();
type Visit = extern "C" fn(&mut Check, *const c_char, Call);
type Each =
    extern "C" fn(*const c_char, &[u8; 64], Visit, &mut Check, extern "C" fn(*mut u8, usize));

fn entry() -> Option<Each> {
    // SAFETY: a symbol of this name is the function that driver.h describes.
    unsafe {
        let address = libc::dlsym(libc::RTLD_DEFAULT, c"ct_each".as_ptr());
        std::mem::transmute::<*mut c_void, Option<Each>>(address)
    }
}

fn each(list: &CStr, secret: &Secret, mut check: Check) -> Outcome {
    extern "C" fn visit(check: &mut Check, name: *const c_char, call: Call) {
        // SAFETY: a driver's names end with a zero, and last as long as the process.
        let name = unsafe { CStr::from_ptr(name) };
        check(name.to_str().expect("names are ASCII"), &|| call());
    }
    extern "C" fn freed(block: *mut u8, size: usize) {
        // SAFETY: the driver is about to free this block.
        unsafe { heap::note(block, size) };
    }
    entry().expect("a driver was found")(list.as_ptr(), &secret.0, visit, &mut check, freed);
    Ok(())
}

/// What a process can send to its parent.
pub trait Words {
    fn to_words(&self) -> Vec<u64>;
    fn from_words(words: &[u64]) -> Self;
}

/// Each operation's name, and the first `difference` between what `observe` makes of it with the
/// first secret and with another.
pub fn compare<T: Words, D>(
    scheme: &Scheme,
    selection: &Selection,
    secrets: &[Secret],
    mut observe: impl FnMut(&dyn Operation) -> Result<T>,
    difference: impl Fn(&T, &T) -> Option<D>,
) -> Result<Vec<(String, Option<D>)>> {
    ensure!(entry().is_some(), "LD_PRELOAD names no driver: see .ci/steps/shipped");
    // This run also does all that happens only once, such as binding symbols and decoding.
    let names = selection.map(scheme, &secrets[0], |operation| observe(operation).map(drop))?;
    ensure!(!names.is_empty(), "no operation matches");

    // Nothing is allocated from here to the last fork.
    let mut children = Vec::with_capacity(secrets.len());
    for secret in secrets {
        let (reader, writer) = std::io::pipe()?;
        // SAFETY: no other thread runs, so none holds a lock.
        let ForkResult::Parent { child } = (unsafe { fork() })? else {
            let mut pipe = BufWriter::new(writer);
            let sent = selection.map(scheme, secret, |call| send(&mut pipe, &observe(call)?));
            let status = sent.inspect_err(|error| eprintln!("{error:#}")).is_err();
            // SAFETY: the parent runs the handlers at exit.
            unsafe { libc::_exit(status.into()) }
        };
        children.push(Child(child, reader));
    }

    let mut pipes: Vec<_> = children.iter().map(|child| BufReader::new(&child.1)).collect();
    let verdict = |(name, ())| {
        let all = pipes.iter_mut().map(receive).collect::<Result<Vec<T>>>();
        let all = all.with_context(|| format!("a process ended before it had run {name}"))?;
        Ok((name, all[1..].iter().find_map(|other| difference(&all[0], other))))
    };
    names.into_iter().map(verdict).collect()
}

/// Fails unless the one planted leak of each name is found. After a leak the processes may differ
/// in other ways, so each has a run of its own.
pub fn catch_planted(
    names: [&str; 2],
    mut is_found: impl FnMut(&str, &Selection) -> Result<bool>,
) -> Result<()> {
    for name in names {
        ensure!(is_found(name, &Selection(vec![name.into()]))?, "missed: planted {name}");
        println!("caught  planted {name}, through the driver");
    }
    Ok(())
}

/// Reports each verdict.
pub fn judge(verdicts: Vec<(String, Option<String>)>, report: &mut Report) {
    for (name, evidence) in verdicts {
        match evidence {
            None => report.ok(&name, None),
            Some(evidence) => report.leak(&name, &evidence),
        }
    }
}

struct Child(Pid, PipeReader);

impl Drop for Child {
    fn drop(&mut self) {
        let _ = kill(self.0, Signal::SIGKILL).and_then(|()| waitpid(self.0, None));
    }
}

fn send(pipe: &mut impl Write, value: &impl Words) -> Result<()> {
    let words = value.to_words();
    pipe.write_all(&words.len().to_ne_bytes())?;
    words.iter().try_for_each(|word| pipe.write_all(&word.to_ne_bytes()))?;
    Ok(pipe.flush()?)
}

fn receive<T: Words>(pipe: &mut impl Read) -> Result<T> {
    let mut next = || {
        let mut bytes = [0; 8];
        pipe.read_exact(&mut bytes).map(|()| u64::from_ne_bytes(bytes))
    };
    let words = (0..next()?).map(|_| next()).collect::<Result<Vec<_>, _>>()?;
    Ok(T::from_words(&words))
}
