//! The fields modulo 2^255 - m, and scalars modulo a group's order. Nothing here knows of points.

mod gf;
mod lazy;
mod roots;
mod scalar;

#[cfg(test)]
mod tests;

pub(crate) use gf::Gf;
pub(crate) use lazy::Lazy;
pub(crate) use scalar::Residue;
