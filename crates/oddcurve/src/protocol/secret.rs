//! Secret bytes: where they come from, and what a key exchange yields.

use subtle::{Choice, ConstantTimeEq};
use zeroize::{Zeroize, ZeroizeOnDrop};

use crate::backend::guarded;
use crate::profile::depth;
use crate::standard::redacted;

/// 32 bytes from the operating system's generator.
#[cfg(os_random)]
pub fn random_bytes() -> Result<zeroize::Zeroizing<[u8; 32]>, crate::Error> {
    let mut bytes = zeroize::Zeroizing::new([0; 32]);
    getrandom::fill(&mut *bytes).map_err(|_| crate::Error::NoRandomness)?;
    Ok(bytes)
}

/// The result of a key exchange. It prints as redacted and is wiped on drop.
#[derive(Clone)]
// Copying unaligned bytes would leave some in the frame of `memcpy`.
#[cfg_attr(tiny, repr(align(4)))]
pub struct SharedSecret<const N: usize = 32>(pub(super) [u8; N]);

impl<const N: usize> SharedSecret<N> {
    /// The secret. In the double-odd groups it is a hash's output, ready to use as a key.
    pub fn as_bytes(&self) -> &[u8; N] {
        &self.0
    }
}

impl<const N: usize> ConstantTimeEq for SharedSecret<N> {
    fn ct_eq(&self, other: &Self) -> Choice {
        guarded(depth::SMALL_STEP, || self.0.ct_eq(&other.0))
    }
}

redacted!([const N: usize] SharedSecret<N>);

impl<const N: usize> Drop for SharedSecret<N> {
    fn drop(&mut self) {
        self.0.zeroize();
    }
}

impl<const N: usize> ZeroizeOnDrop for SharedSecret<N> {}
