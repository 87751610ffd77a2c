//! A backend that computes modulo a tiny prime, whichever field it is asked for.
//!
//! The real curves' formulas then describe curves so small that a test can try all their points.

use core::array::from_fn;
use core::cell::{Cell, RefCell};
use core::marker::PhantomData;
use std::vec::Vec;

use crate::backend::{Arithmetic, Backend, Mask, Modulus, Portable, Prime, U256, Word};

std::thread_local! {
    static MODULUS: Cell<u32> = const { Cell::new(0) };
    static CONSTANTS: RefCell<Vec<(U256, u32)>> = RefCell::default();
}

/// Sets this thread's prime, and the values that stand in for the formulas' large constants.
pub fn set_field(q: u32, constants: &[(U256, u32)]) {
    MODULUS.set(q);
    CONSTANTS.set(constants.into());
}

/// Small integers and their opposites keep their meaning.
#[inline(never)]
fn residue<P: Prime>(value: &U256) -> u32 {
    let (q, opposite) = (MODULUS.get(), P::VALUE.wrapping_sub(value));
    if value.length_vartime() < 32 {
        return value.lane(0) % q;
    } else if opposite.length_vartime() < 32 {
        return (q - opposite.lane(0) % q) % q;
    }
    let stand_in = |all: &Vec<(U256, u32)>| all.iter().find(|(real, _)| real.0 == value.0).copied();
    CONSTANTS.with_borrow(stand_in).expect("a constant has no stand-in").1 % q
}

/// Residues in [0, q), one for each lane.
pub trait Residues: Copy + 'static {
    fn from_fn(lane: impl Fn(usize) -> u32) -> Self;
    fn lane(&self, i: usize) -> u32;
}

impl Residues for U256 {
    fn from_fn(lane: impl Fn(usize) -> u32) -> Self {
        Self::from_word(lane(0) as Word)
    }

    fn lane(&self, _: usize) -> u32 {
        u32::from_le_bytes(*self.to_le_bytes().first_chunk().unwrap())
    }
}

impl Residues for [u32; 4] {
    fn from_fn(lane: impl Fn(usize) -> u32) -> Self {
        from_fn(lane)
    }

    fn lane(&self, i: usize) -> u32 {
        self[i]
    }
}

#[derive(Clone, Copy)]
pub struct Tiny<L>(PhantomData<L>);

pub const SERIAL: Tiny<U256> = Tiny(PhantomData);

/// Defines operations on two residues, which stay calls to keep the formulas' build time down.
macro_rules! lanewise {
    ($($name:ident $lazy:ident |$a:ident, $b:ident, $q:ident| $value:expr;)*) => {$(
        #[inline(never)]
        fn $name<P: Prime>(a: &L, b: &L) -> L {
            let $q = MODULUS.get();
            L::from_fn(|i| {
                let ($a, $b) = (a.lane(i), b.lane(i));
                $value % $q
            })
        }

        fn $lazy<P: Prime>(a: &L, b: &L) -> L {
            Self::$name::<P>(a, b)
        }
    )*};
}

impl<L: Residues> Arithmetic for Tiny<L> {
    type Limbs = L;
    type Lazy = L;

    lanewise! {
        add add_lazy |a, b, q| a + b;
        sub sub_lazy |a, b, q| a + q - b;
        mul mul_lazy |a, b, q| a * b;
    }

    fn splat<P: Prime>(value: &U256) -> L {
        let value = residue::<P>(value);
        L::from_fn(|_| value)
    }

    fn square<P: Prime>(a: &L) -> L {
        Self::mul::<P>(a, a)
    }

    fn lazy(a: &L) -> L {
        *a
    }

    fn square_lazy<P: Prime>(a: &L) -> L {
        Self::mul::<P>(a, a)
    }

    fn shift_lazy<P: Prime>(a: &L, bits: u32) -> L {
        Self::mul::<P>(a, &L::from_fn(|_| 1 << bits))
    }

    fn reduce<P: Prime>(a: &L) -> L {
        *a
    }
}

impl Backend for Tiny<U256> {
    type Mask = Mask;
    type Index = u8;

    fn select(mask: Mask, a: &U256, b: &U256) -> U256 {
        *if mask.is_set_vartime() { a } else { b }
    }

    fn lookup<const K: usize>(table: &[[U256; K]], index: u8) -> [U256; K] {
        Portable::lookup(table, index)
    }

    fn is_zero<P: Prime>(a: &U256) -> Mask {
        a.is_zero()
    }

    fn is_odd<P: Prime>(a: &U256) -> Mask {
        Mask::from_low_bit(a.0[0])
    }

    fn is_square<P: Prime>(_: &U256) -> Option<Mask> {
        unreachable!("roots take the real field's exponents")
    }

    fn invert<P: Prime>(a: &U256) -> U256 {
        let q = MODULUS.get();
        U256::from_fn(|_| (1..q).find(|x| x * a.lane(0) % q == 1).unwrap_or(0))
    }
}

pub use four::QUAD;

mod four {
    use super::*;
    use crate::backend::lanes::quad::Term;
    use crate::backend::{Mix, Pack, Quad};

    type Four = [u32; 4];

    pub const QUAD: Tiny<Four> = Tiny(PhantomData);

    impl Pack<4> for Tiny<Four> {
        fn pack<P: Prime>(values: [U256; 4]) -> Four {
            values.each_ref().map(residue::<P>)
        }

        fn unpack<P: Prime>(a: &Four) -> [U256; 4] {
            a.map(|lane| U256::from_word(lane.into()))
        }
    }

    impl Quad for Tiny<Four> {
        fn permute(a: &Four, b: &Four, from: [u8; 4]) -> Four {
            from.map(|from| [*a, *b].as_flattened()[usize::from(from)])
        }

        #[inline(never)]
        fn mix(a: &Four, b: &Four, mix: &Mix) -> Four {
            let q = MODULUS.get();
            let sum = |terms: &[Option<Term>; 2], i: usize| {
                let term =
                    |t: &Term| Self::permute(a, b, t.from)[i].unbounded_shl(t.shift[i].into());
                terms.iter().flatten().map(term).sum::<u32>()
            };
            from_fn(|i| (sum(&mix.added, i) + (q - 1) * sum(&mix.subtracted, i)) % q)
        }

        fn scale<P: Prime>(a: &Four, factors: Four) -> Four {
            Self::mul::<P>(a, &Self::pack::<P>(factors.map(|k| U256::from_word(k.into()))))
        }

        fn select(mask: Mask, a: &Four, b: &Four) -> Four {
            *if mask.is_set_vartime() { a } else { b }
        }

        fn lookup(table: &[Four], index: u8, otherwise: &Four) -> Four {
            *table.get(usize::from(index)).unwrap_or(otherwise)
        }
    }
}
