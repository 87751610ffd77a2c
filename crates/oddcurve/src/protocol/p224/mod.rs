//! Key exchange on NIST P-224, in two families of formats.

pub mod batch;
pub(crate) mod exchange;
pub(crate) mod nistp224;
pub(crate) mod sec1;

use crate::backend::U256;

/// The integer of `N` bytes, least significant first.
fn from_little_endian<const N: usize>(bytes: &[u8; N]) -> U256 {
    U256::from_le_bytes(&core::array::from_fn(|i| if i < N { bytes[i] } else { 0 }))
}

/// The integer of `N` bytes, most significant first.
fn from_big_endian<const N: usize>(bytes: &[u8; N]) -> U256 {
    from_little_endian::<N>(&core::array::from_fn(|i| bytes[N - 1 - i]))
}

fn to_little_endian(value: &U256) -> [u8; 28] {
    let bytes = value.to_le_bytes();
    core::array::from_fn(|i| bytes[i])
}

fn to_big_endian(value: &U256) -> [u8; 28] {
    let mut bytes = to_little_endian(value);
    bytes.reverse();
    bytes
}

/// The two coordinates in 56 bytes.
fn halves(bytes: &[u8; 56]) -> [&[u8; 28]; 2] {
    let halves = bytes.as_chunks().0;
    [&halves[0], &halves[1]]
}
