//! Two lanes in plain integers: the shape of NEON and of WebAssembly's vectors, on any host.

use core::array::from_fn;

use super::{Register, Vector32};
use crate::backend::Portable;

#[derive(Clone, Copy)]
pub struct Pair([u64; 2]);

macro_rules! lanewise {
    ($($name:ident $operation:expr,)*) => {$(
        fn $name(self, other: Self) -> Self {
            Self(from_fn(|i| $operation(self.0[i], other.0[i])))
        }
    )*};
}

impl Vector32 for Pair {
    lanewise! {
        add u64::wrapping_add,
        sub u64::wrapping_sub,
        and |a: u64, b: u64| a & b,
        or |a: u64, b: u64| a | b,
        mul32 |a: u64, b: u64| u64::from(a as u32) * u64::from(b as u32),
    }

    fn splat(value: u64) -> Self {
        Self([value; 2])
    }

    fn shl(self, count: u32) -> Self {
        Self(self.0.map(|lane| lane << count))
    }

    fn shr(self, count: u32) -> Self {
        Self(self.0.map(|lane| lane >> count))
    }
}

impl Register<2> for Pair {
    type Serial = Portable;

    #[inline(never)]
    fn routine<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    fn widen(bytes: [u8; 2]) -> Self {
        Self(bytes.map(u64::from))
    }

    lanewise! {
        equals |a: u64, b: u64| u64::from(a == b).wrapping_neg(),
    }

    fn select(mask: Self, a: Self, b: Self) -> Self {
        Self(from_fn(|i| (a.0[i] & mask.0[i]) | (b.0[i] & !mask.0[i])))
    }

    fn to_lanes(records: [[u64; 4]; 2]) -> [Self; 4] {
        from_fn(|word| Self(records.map(|record| record[word])))
    }

    fn from_lanes(words: [Self; 4]) -> [[u64; 4]; 2] {
        from_fn(|lane| words.map(|word| word.0[lane]))
    }
}
