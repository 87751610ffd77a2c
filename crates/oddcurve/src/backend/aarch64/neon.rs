//! The machine for cores on which 32-bit products beat 64-bit ones.

use core::marker::PhantomData;

use super::cores::multiplier_is_slow;
use super::products::Slow;
use super::triple::Triple;
use super::words::Words;
use crate::backend::lanes::mul32::{Mul32, Trio};
use crate::backend::machine::machine;

#[derive(Clone, Copy)]
pub struct Neon;

impl Neon {
    /// The machine, if it is the faster one here or the build has named it.
    #[inline]
    pub(in crate::backend) fn detect() -> Option<Self> {
        (cfg!(neon_named) || multiplier_is_slow()).then_some(Self)
    }
}

machine! {
    Neon, "neon", |machine|
    Words<Slow> = Words(Slow),
    Words<Slow> = Words(Slow),
    Words<Slow> = Words(Slow),
    Mul32<Triple, 3> = Mul32(PhantomData);
    Trio<Triple> = Trio(PhantomData)
}
