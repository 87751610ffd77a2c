//! What an operation does to the stack below its caller, and the check that it fits a small thread.

use std::hint::black_box;

use anyhow::{Result, ensure};
use oddcurve_operations::{Operation, Secret};

use super::Selection;

/// How far below the caller the stack is watched.
const WATCHED: usize = 512 << 10;
const PAINT: u8 = 0xa5;

/// A thread of 128 KiB, which is musl's default, less some room for the caller and for signals.
const LIMIT: usize = 104 << 10;

/// The stack below the caller once an operation has returned, from the deepest byte that changed.
pub struct DeadStack(pub Vec<u8>);

impl DeadStack {
    /// The thread's stack must be mapped for [`WATCHED`] more bytes: see [`on_a_large_stack`].
    #[inline(never)]
    #[allow(unsafe_code)]
    pub fn after(operation: &dyn Operation) -> Self {
        #[inline(never)]
        fn below_the_caller() -> usize {
            black_box(&raw const *black_box(&mut 0u8)).expose_provenance()
        }

        let mut bytes = vec![0; WATCHED];
        let start = std::ptr::with_exposed_provenance_mut::<u8>(below_the_caller() - WATCHED);
        // Neither loop makes a call, which would use the very stack that is watched.
        for i in 0..WATCHED {
            // SAFETY: within this thread's stack, and below all that is live.
            unsafe { start.add(i).write_volatile(PAINT) };
        }
        operation.run();
        for (i, byte) in bytes.iter_mut().enumerate() {
            // SAFETY: likewise.
            *byte = unsafe { start.add(i).read_volatile() };
        }
        bytes.drain(..bytes.iter().take_while(|&&byte| byte == PAINT).count());
        Self(bytes)
    }
}

pub fn on_a_large_stack(check: impl FnOnce() -> Result<()> + Send) -> Result<()> {
    std::thread::scope(|scope| {
        let thread =
            std::thread::Builder::new().stack_size(8 * WATCHED).spawn_scoped(scope, check)?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

pub fn check(selection: &Selection, verbose: bool) -> Result<()> {
    let depth = |operation: &dyn Operation| DeadStack::after(operation).0.len();
    ensure!(depth(&|| black_box(&mut [1u8; LIMIT])[0]) > LIMIT, "missed a planted deep call");

    let mut depths = Vec::new();
    for scheme in selection.schemes()? {
        depths.extend(selection.map(&scheme, &Secret::SAMPLES[0], |call| Ok(depth(call)))?);
        if let Some(run) = scheme.on_public_data {
            depths.push((format!("{} on public data", scheme.name), depth(&run)));
        }
    }
    for (name, depth) in depths.iter().filter(|(_, depth)| verbose || *depth > LIMIT) {
        println!("{depth:7} {name}");
    }
    let deepest = depths.iter().map(|(_, depth)| *depth).max().unwrap_or_default();
    ensure!(deepest <= LIMIT, "an operation takes {deepest} bytes of stack, above {LIMIT}");
    println!("{} operations take at most {deepest} bytes of stack", depths.len());
    Ok(())
}
