//! P-224 on the machine at hand. It has one lane everywhere.

use crate::Error;
use crate::backend::p224::P224;
use crate::backend::{Machine, Modulus, U256, dispatch};
use crate::curve::p224::Point;

fn check_range(coordinate: &U256) -> Result<(), Error> {
    coordinate.is_below(&P224::VALUE).is_set_vartime().then_some(()).ok_or(Error::ElementOutOfRange)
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
