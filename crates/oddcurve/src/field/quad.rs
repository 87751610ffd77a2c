//! Four elements that work together. Lanes 4 to 7 are those of `other`.

use super::{Gf, Lazy};
use crate::backend::{Mask, Mix, Prime, Quad};

impl<B: Quad, P: Prime> Gf<B, P> {
    /// Lane i gets lane `from[i]`.
    #[inline(always)]
    pub fn permute(self, from: [u8; 4]) -> Self {
        self.permute_with(self, from)
    }

    #[inline(always)]
    pub fn permute_with(self, other: Self, from: [u8; 4]) -> Self {
        Self::new(B::permute(&self.0, &other.0, from))
    }

    /// Each lane times its own constant, which is below 2^17.
    #[inline(always)]
    #[cfg(curve25519)]
    pub fn scale(self, factors: [u32; 4]) -> Lazy<B, P> {
        Lazy::new(B::scale::<P>(&self.0, factors))
    }
}

impl<B: Quad, P: Prime> Lazy<B, P> {
    /// Linear combinations of the lanes.
    #[inline(always)]
    pub fn mix(self, mix: &Mix) -> Self {
        self.mix_with(self, mix)
    }

    #[inline(always)]
    pub fn mix_with(self, other: Self, mix: &Mix) -> Self {
        Self::new(B::mix(&self.0, &other.0, mix))
    }

    /// [`Self::mix`] if `mask` is set, or else this as it is.
    #[inline(always)]
    pub fn mix_if(self, mask: Mask, mix: &Mix) -> Self {
        Self::new(B::select(mask, &self.mix(mix).0, &self.0))
    }
}
