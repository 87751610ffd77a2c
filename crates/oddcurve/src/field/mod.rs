//! The curves' fields, and scalars modulo a group's order. Nothing here knows of points.

mod gf;
mod lazy;
#[cfg(feature = "p224")]
pub(crate) mod p224;
mod quad;
mod roots;
mod scalar;

#[cfg(test)]
mod tests;

pub(crate) use gf::Gf;
pub(crate) use lazy::Lazy;
pub(crate) use scalar::Residue;
