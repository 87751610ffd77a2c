//! The group ristretto255.

pub mod batch;
mod element;

pub use element::Element;

use super::scalar::HasScalars;

/// Names the group as a type parameter.
#[derive(Clone, Copy, Debug)]
pub enum Ristretto255 {}

impl HasScalars for Ristretto255 {
    type Order = crate::curve::edwards::Order;
}

/// An integer modulo the group's order.
pub type Scalar = super::scalar::Scalar<Ristretto255>;
