//! Lanes in plain integers, so that any host can test any width.

use core::array::from_fn;

use super::{Register, Shuffle, ThreeLanes, Vector32};
use crate::backend::Portable;

#[derive(Clone, Copy)]
pub struct Software<const N: usize>([u64; N]);

macro_rules! lanewise {
    ($($name:ident $operation:expr,)*) => {$(
        fn $name(self, other: Self) -> Self {
            Self(from_fn(|i| $operation(self.0[i], other.0[i])))
        }
    )*};
}

impl<const N: usize> Vector32 for Software<N> {
    lanewise! {
        add u64::wrapping_add,
        sub u64::wrapping_sub,
        and |a: u64, b: u64| a & b,
        or |a: u64, b: u64| a | b,
        mul32 |a: u64, b: u64| u64::from(a as u32) * u64::from(b as u32),
    }

    fn splat(value: u64) -> Self {
        Self([value; N])
    }

    fn shl(self, count: u32) -> Self {
        Self(self.0.map(|lane| lane << count))
    }

    fn shr(self, count: u32) -> Self {
        Self(self.0.map(|lane| lane >> count))
    }
}

impl<const N: usize> Register<N> for Software<N> {
    type Serial = Portable;

    #[inline(never)]
    fn routine<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    fn widen(bytes: [u8; N]) -> Self {
        Self(bytes.map(u64::from))
    }

    lanewise! {
        equals |a: u64, b: u64| u64::from(a == b).wrapping_neg(),
    }

    fn select(mask: Self, a: Self, b: Self) -> Self {
        Self(from_fn(|i| (a.0[i] & mask.0[i]) | (b.0[i] & !mask.0[i])))
    }

    fn to_lanes(records: [[u64; 4]; N]) -> [Self; 4] {
        from_fn(|word| Self(records.map(|record| record[word])))
    }

    fn from_lanes(words: [Self; 4]) -> [[u64; 4]; N] {
        from_fn(|lane| words.map(|word| word.0[lane]))
    }
}

fn permute<const N: usize>(a: Software<N>, b: Software<N>, from: [u8; N]) -> Software<N> {
    Software(from.map(|lane| [a.0, b.0].as_flattened()[usize::from(lane)]))
}

impl ThreeLanes for Software<3> {
    fn permute(a: Self, b: Self, from: [u8; 3]) -> Self {
        permute(a, b, from)
    }
}

impl Shuffle for Software<4> {
    fn permute(a: Self, b: Self, from: [u8; 4]) -> Self {
        permute(a, b, from)
    }

    fn shl_each(self, counts: [u8; 4]) -> Self {
        Self(from_fn(|i| self.0[i].unbounded_shl(counts[i].into())))
    }
}
