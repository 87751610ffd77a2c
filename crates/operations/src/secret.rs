//! The secrets from which all operands derive.

/// Two little-endian integers, a and b. Their difference reaches both ends of any group's scalars.
#[derive(Clone, Copy)]
pub struct Secret(pub [u8; 64]);

impl Secret {
    /// The scalar 0, the key 1 and the identity.
    pub const ZERO: Self = Self([0; 64]);

    /// The secrets that traces compare. A slow check may stop after four.
    pub const SAMPLES: [Self; 8] = [
        Self::random(1),
        Self::ZERO,
        // The scalar and key r - 1, and a scalar with an empty lower half.
        Self::ZERO.with_bit(128).with_bit(256).with_bit(256 + 128),
        // Bytes that exceed every modulus.
        Self::pair([0xff; 32], [0; 32]).with_bit(511),
        Self::ZERO.with_bit(256),
        Self::ZERO.with_bit(128),
        Self::random(2),
        Self::random(3),
    ];

    /// The output of Steele, Lea and Flood's SplitMix64.
    pub const fn random(seed: u64) -> Self {
        let (mut bytes, mut state, mut i) = ([0; 64], seed, 0);
        while i < 64 {
            state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            bytes[i] = ((mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb) >> 56) as u8;
            i += 1;
        }
        Self(bytes)
    }

    const fn pair(a: [u8; 32], b: [u8; 32]) -> Self {
        let mut bytes = [0; 64];
        let (low, high) = bytes.split_at_mut(32);
        low.copy_from_slice(&a);
        high.copy_from_slice(&b);
        Self(bytes)
    }

    const fn with_bit(mut self, bit: usize) -> Self {
        self.0[bit / 8] |= 1 << (bit % 8);
        self
    }

    /// a and b.
    #[inline]
    pub fn halves(&self) -> [&[u8; 32]; 2] {
        let halves = self.0.as_chunks().0;
        [&halves[0], &halves[1]]
    }

    /// A message that is too long to be signed from a copy.
    #[cfg(feature = "hosted")]
    #[inline]
    pub(crate) fn long_message(&self) -> [[u8; 64]; 33] {
        [self.0; 33]
    }

    /// Bytes that do not reduce to zero.
    #[inline]
    pub(crate) fn key_randomness(&self) -> [u8; 32] {
        let mut bytes = *self.halves()[0];
        bytes[0] |= 1;
        bytes
    }
}
