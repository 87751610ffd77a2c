//! A group is a curve and a suite.

use core::fmt::Debug;

#[cfg(feature = "do255")]
use super::Do255;
use super::suite::Protocol;
use super::{Jq255, Suite};
use crate::curve::double_odd::{Curve, CurveE, CurveS};
use crate::scheme::scalar::HasScalars;

/// One of the double-odd groups. It cannot be implemented outside this crate.
pub trait Group: SealedGroup + Copy + Debug + Send + Sync + 'static {
    /// The group's name, such as `"jq255e"`.
    const NAME: &'static str;

    /// The encodings and hash functions that the group uses.
    type Suite: Suite;
}

pub trait SealedGroup {
    #[doc(hidden)]
    type Curve: Curve;
}

impl<G: Group> HasScalars for G {
    type Order = <G::Curve as Curve>::Order;
}

/// A group's encoding.
pub type FormatOf<G> = <<G as Group>::Suite as Protocol>::Format;

macro_rules! group {
    ($group:ident, $name:literal, $curve:ty, $suite:ty) => {
        #[doc = concat!("The group [`", $name, "`](crate::", $name, ").")]
        #[derive(Clone, Copy, Debug)]
        pub enum $group {}

        impl Group for $group {
            const NAME: &'static str = $name;
            type Suite = $suite;
        }

        impl SealedGroup for $group {
            type Curve = $curve;
        }
    };
}

group!(Jq255e, "jq255e", CurveE, Jq255);
group!(Jq255s, "jq255s", CurveS, Jq255);
#[cfg(feature = "do255")]
group!(Do255e, "do255e", CurveE, Do255);
#[cfg(feature = "do255")]
group!(Do255s, "do255s", CurveS, Do255);
