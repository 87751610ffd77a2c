//! What every batch call does: cutting it into chunks, and writing its results.

use core::hint::black_box;

use arrayvec::ArrayVec;
use oddcurve_facade::batch::{CHUNK, unanswered};
use oddcurve_facade::{Bytes, Code, Result};

use crate::api::batch::ODDCURVE_BATCH_ALL_CORES;
use crate::api::constants::{ODDCURVE_ERROR_INTERNAL, ODDCURVE_OK};
use crate::api::status::oddcurve_status;
use crate::boundary::{cleared, guarded, require, status_of};

/// An item as C gives it.
pub trait Item: Sync {
    /// The item once its pointers are checked.
    type Parts<'a>
    where
        Self: 'a;

    /// A failure here is one of the whole call.
    fn parts(&self) -> Result<Self::Parts<'_>>;
}

/// What an item that succeeds adds to the output.
pub trait Outcome {
    /// Whether results pass through the stack that may be secret.
    const SECRET: bool;

    fn bytes(&self) -> &[u8];
}

impl Outcome for () {
    const SECRET: bool = false;

    fn bytes(&self) -> &[u8] {
        &[]
    }
}

/// The length of a plaintext, which was written in place.
impl Outcome for usize {
    const SECRET: bool = true;

    fn bytes(&self) -> &[u8] {
        &[]
    }
}

impl Outcome for Bytes {
    const SECRET: bool = true;

    fn bytes(&self) -> &[u8] {
        self
    }
}

/// Some items, and the room for their results. Without verdicts, an item's failure is the batch's.
pub struct Batch<'a, I> {
    pub output: &'a mut [u8],
    pub verdicts: &'a mut [oddcurve_status],
    pub items: &'a [I],
}

type Step<'s, 'a, I, T> =
    &'s (dyn Fn(&[<I as Item>::Parts<'a>], &mut [Result<T>]) -> Result + Sync);

impl<'a, I: Item> Batch<'a, I> {
    /// Halves the batch until each part is a chunk.
    pub fn run<T: Outcome>(self, flags: u32, step: Step<'_, 'a, I, T>) -> Result {
        require(flags & !ODDCURVE_BATCH_ALL_CORES == 0, Code::InvalidArgument)?;
        let count = self.items.len();
        if count <= CHUNK {
            return without_deep_residue(T::SECRET, || self.chunk(step));
        }
        let middle = (count / 2).next_multiple_of(CHUNK);
        let output = self.output.split_at_mut(self.output.len() / count * middle);
        let verdicts = self.verdicts.split_at_mut(self.verdicts.len() / count * middle);
        let items = self.items.split_at(middle);
        let first = Batch { output: output.0, verdicts: verdicts.0, items: items.0 };
        let second = Batch { output: output.1, verdicts: verdicts.1, items: items.1 };
        if flags == 0 {
            return first.run(flags, step).and_then(|()| second.run(flags, step));
        }
        let (first, second) = rayon::join(|| first.run(flags, step), || second.run(flags, step));
        first.and(second)
    }

    // Its arrays must not be in each frame of the recursion.
    #[inline(never)]
    fn chunk<T: Outcome>(self, step: Step<'_, 'a, I, T>) -> Result {
        let count = self.items.len();
        let items: ArrayVec<_, CHUNK> = self.items.iter().map(I::parts).collect::<Result<_>>()?;
        let mut results = [const { unanswered() }; CHUNK];
        step(&items, &mut results[..count])?;
        for (index, result) in results[..count].iter().enumerate() {
            let written = result.as_ref().map_err(|error| *error).map(|outcome| {
                let bytes = outcome.bytes();
                self.output[index * bytes.len()..][..bytes.len()].copy_from_slice(bytes);
            });
            match self.verdicts.get_mut(index) {
                Some(verdict) => *verdict = status_of(written),
                None => written?,
            }
        }
        Ok(())
    }
}

/// Lets `body` write the caller's output and verdicts. If it fails, the output is zeros and every
/// verdict is its error.
pub unsafe fn with_results(
    (output, output_len): (*mut u8, usize),
    (verdicts, count): (*mut oddcurve_status, usize),
    body: impl FnOnce(&mut [u8], &mut [oddcurve_status]) -> Result,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    let (mut output, verdicts) = unsafe { (cleared(output, output_len), cleared(verdicts, count)) };
    let verdicts = match verdicts {
        Ok(verdicts) => verdicts,
        Err(error) => return status_of(Err(error)),
    };
    verdicts.fill(ODDCURVE_ERROR_INTERNAL);
    let result = guarded(|| body(output.as_mut().map_err(|error| *error)?, verdicts));
    if result.is_err() {
        output.unwrap_or_default().fill(0);
        verdicts.fill(status_of(result));
        return status_of(result);
    }
    verdicts.iter().copied().find(|&verdict| verdict != ODDCURVE_OK).unwrap_or(ODDCURVE_OK)
}

pub const NO_OUTPUT: (*mut u8, usize) = (core::ptr::null_mut(), 0);
pub const NO_VERDICTS: (*mut oddcurve_status, usize) = (core::ptr::null_mut(), 0);

/// More than the frames between a chunk and the library's guards take, as the residue test shows.
const FRAMES: usize = 48 << 10;

/// The facade's `without_residue`, for frames that hold whole chunks.
fn without_deep_residue(secret: bool, chunk: impl FnOnce() -> Result) -> Result {
    #[inline(never)]
    fn clear() {
        black_box(&mut [0u64; FRAMES / 8]);
    }

    let result = chunk();
    if secret {
        clear();
    }
    result
}
