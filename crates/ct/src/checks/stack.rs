//! What an operation does to the stack below its caller, and the check that it fits a small thread.

use std::hint::black_box;

use anyhow::{Result, ensure};
use oddcurve_operations::{Operation, Secret, below_the_caller};

use super::Selection;

/// How far below the caller the stack is watched.
const WATCHED: usize = 512 << 10;
const PAINT: u64 = 0xa5a5_a5a5_a5a5_a5a5;

/// A thread of 128 KiB, which is musl's default, or of 160 KiB where the build is optimised for size.
const THREAD: usize = if cfg!(for_size) { 160 << 10 } else { 128 << 10 };
/// It leaves some room for the caller and for signals.
const LIMIT: usize = THREAD - (16 << 10);

/// The stack once an operation has returned.
pub struct DeadStack {
    /// From the deepest word that changed.
    pub words: Vec<u64>,
    /// How many of the last words are the frame of the operation's caller.
    pub callers: usize,
}

impl DeadStack {
    /// The thread's stack must be mapped for [`WATCHED`] more bytes: see [`on_a_large_stack`].
    #[inline(never)]
    #[allow(unsafe_code)]
    pub fn after(operation: &dyn Operation) -> Self {
        let mut words = vec![0; WATCHED / 8];
        let top = below_the_caller() & !7;
        let start = std::ptr::with_exposed_provenance_mut::<u64>(top - WATCHED);
        // Neither loop makes a call, which would use the very stack that is watched.
        for i in 0..WATCHED / 8 {
            // SAFETY: within this thread's stack, and below all that is live.
            unsafe { start.add(i).write_volatile(PAINT) };
        }
        // On Windows a callee saves these registers, in which the checker may have a secret.
        #[cfg(all(windows, target_arch = "x86_64"))]
        // SAFETY: all of them are declared as changed.
        unsafe {
            std::arch::asm!(
                ".irp n, 6,7,8,9,10,11,12,13,14,15",
                "pxor xmm\\n, xmm\\n",
                ".endr",
                clobber_abi("sysv64")
            );
        }
        let end_of_caller = operation.run();
        for (i, word) in words.iter_mut().enumerate() {
            // SAFETY: likewise.
            *word = unsafe { start.add(i).read_volatile() };
        }
        words.drain(..words.iter().take_while(|&&word| word == PAINT).count());
        // The next run then gets about the same addresses.
        words.shrink_to_fit();
        Self { words, callers: (top - end_of_caller).saturating_sub(8) / 8 }
    }

    /// Whether the frame of the operation's caller has this half of a word.
    pub fn caller_has(&self, half: u32) -> bool {
        self.words.iter().rev().take(self.callers).any(|&word| halves(word).contains(&half))
    }

    /// Every watched word below the frame of the operation's caller, downwards.
    pub fn below_the_caller(&self) -> impl Iterator<Item = u64> {
        let words = self.words.iter().rev().copied().chain(std::iter::repeat(PAINT));
        words.take(WATCHED / 8).skip(self.callers)
    }
}

pub fn halves(word: u64) -> [u32; 2] {
    [word as u32, (word >> 32) as u32]
}

pub fn on_a_large_stack(check: impl FnOnce() -> Result<()> + Send) -> Result<()> {
    /// Windows maps a stack one page after another, as the probes of a large frame reach them.
    #[inline(never)]
    fn map_the_stack() {
        black_box(&mut [0u8; 2 * WATCHED]);
    }

    let check = || {
        map_the_stack();
        check()
    };
    std::thread::scope(|scope| {
        let thread =
            std::thread::Builder::new().stack_size(8 * WATCHED).spawn_scoped(scope, check)?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

pub fn check(selection: &Selection, verbose: bool) -> Result<()> {
    let depth = |operation: &dyn Operation| 8 * DeadStack::after(operation).words.len();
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
