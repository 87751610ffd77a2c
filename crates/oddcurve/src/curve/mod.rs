//! Point formulas, recoding, multiplication and tables. Nothing here knows of hashes or keys.

pub(crate) mod double_odd;
mod recode;
mod table;

#[cfg(test)]
mod tests;
