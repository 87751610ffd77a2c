//! Point formulas, recoding, multiplication and tables. Nothing here knows of hashes or keys.

mod chunk;
pub(crate) mod double_odd;
mod endomorphism;
mod law;
mod mul;
mod recode;
mod table;

#[cfg(test)]
mod tests;

pub(crate) use chunk::{CHUNK, Chunk, in_lanes};
