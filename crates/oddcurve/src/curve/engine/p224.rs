//! P-224 on the machine at hand. It has one lane everywhere.

use crate::Error;
use crate::backend::p224::P224;
use crate::backend::{Machine, Modulus, U256, dispatch};
use crate::curve::p224::Point;

fn check_range(coordinate: &U256) -> Result<(), Error> {
    coordinate.is_below(&P224::VALUE).is_set_vartime().then_some(()).ok_or(Error::ElementOutOfRange)
}

/// Something to do with a serial backend, whose type cannot be named.
#[cfg(all(feature = "hazmat", feature = "x25519"))]
pub trait Visitor {
    /// Does it, given the machine's name.
    fn visit<B: crate::backend::p224::Montgomery>(self, machine: &str);
}

/// Gives `visitor` the serial backend of the machine at hand, which serves all four fields.
#[cfg(all(feature = "hazmat", feature = "x25519"))]
pub fn visit_serial(visitor: impl Visitor) {
    fn visit<M: Machine<Serial: crate::backend::p224::Montgomery>>(_: M, visitor: impl Visitor) {
        visitor.visit::<M::Serial>(M::NAME);
    }
    dispatch!(|machine| visit(machine, visitor))
}

impl Point {
    /// Validates public coordinates.
    pub fn new_vartime(x: U256, y: U256) -> Result<Self, Error> {
        check_range(&x)?;
        check_range(&y)?;
        dispatch!(|machine| Self::with_both_vartime(machine.serial(), x, y))
            .ok_or(Error::NotOnCurve)
    }

    /// The point with this public x, and a y that is odd or even.
    pub fn from_x_vartime(x: U256, odd: bool) -> Result<Self, Error> {
        check_range(&x)?;
        dispatch!(|machine| Self::with_x_vartime(machine.serial(), x, odd)).ok_or(Error::NotOnCurve)
    }

    /// `k` times this, in constant time, for `k` from 1 to n - 1.
    pub fn mul(&self, k: &U256) -> Self {
        dispatch!(|machine| self.mul_on(machine.serial(), k))
    }

    /// [`Self::mul`] of the standard generator.
    pub fn mul_base(k: &U256) -> Self {
        dispatch!(|machine| Self::mul_base_on(machine.serial(), k))
    }
}
