//! Inputs and big-integer conversions for unit tests.

pub mod interval;
pub mod tiny;

use core::marker::PhantomData;
use std::vec::Vec;

use fastrand::Rng;
use num_bigint::{BigInt, Sign};

use super::lanes::mul32::{Mul32, Trio, software::Software};
pub(crate) use super::lanes::mul52::{Simulator, bounds};
pub(crate) use super::wasm32::Signed29;
#[cfg(adx)]
use super::x86_64;
use super::{Prime, U256};

/// The limbs of AVX2, on two lanes in software.
pub const TWO_LANES: Mul32<Software<2>, 2> = Mul32(PhantomData);
/// The same on three and on four, which can work together.
pub const THREE_LANES: Trio<Software<3>> = Trio(PhantomData);
pub const FOUR_LANES: Mul32<Software<4>, 4> = Mul32(PhantomData);

/// The `adx` backend, if it can run.
#[cfg(adx)]
pub fn adx() -> Option<x86_64::Adx> {
    x86_64::Adx::detect()
}

/// The `avx2` machine, if it can run, even where `dispatch!` would not choose it.
#[cfg(avx2)]
pub fn avx2() -> Option<x86_64::Avx2> {
    x86_64::Avx2::supported()
}

/// The `ifma` machine, if it can run.
#[cfg(ifma)]
pub fn ifma() -> Option<x86_64::Ifma> {
    x86_64::Ifma::detect()
}

/// The field 2^255 - `M`.
#[derive(Clone, Copy)]
pub struct Q<const M: u32>;

impl<const M: u32> Prime for Q<M> {
    const M: u32 = M;
}

pub fn big(value: &U256) -> BigInt {
    BigInt::from_bytes_le(Sign::Plus, &value.to_le_bytes())
}

/// Reads `value` as two's complement.
pub fn big_signed(value: &U256) -> BigInt {
    BigInt::from_signed_bytes_le(&value.to_le_bytes())
}

/// `value` modulo 2^256.
pub fn from_big(value: &BigInt) -> U256 {
    let mut bytes = modulo(value, &(BigInt::from(1) << 256)).to_bytes_le().1;
    bytes.resize(32, 0);
    U256::from_le_bytes(&bytes.try_into().unwrap())
}

pub fn modulo(value: &BigInt, modulus: &BigInt) -> BigInt {
    (value % modulus + modulus) % modulus
}

/// Integers around the multiples of `modulus`, and around the powers of two where carries start.
pub fn boundaries(modulus: &U256) -> Vec<U256> {
    let modulus = big(modulus);
    let m: BigInt = ((BigInt::from(1) << 255) - &modulus) & BigInt::from(0xffff);
    let powers = [32, 64, 128, 192, 254, 255].map(|bits| BigInt::from(1) << bits);
    let centres = [0.into(), m.clone(), 2 * m, &modulus / 2, 2 * &modulus, modulus];
    let around = |centre: &BigInt| [-1, 0, 1].map(|offset| from_big(&(centre + offset)));
    centres.iter().chain(&powers).flat_map(around).collect()
}

/// An integer whose limbs, in one of the backends' bases, are mostly at or near their limits.
/// Carry bugs hide from uniform inputs.
pub fn extreme(rng: &mut Rng) -> U256 {
    let bits = [29, 32, 51, 52, 64][rng.usize(..5)];
    let most = u64::MAX >> (64 - bits);
    let limb = |_| match rng.u8(..8) {
        0 | 1 => 0,
        2 | 3 => most,
        4 => rng.u64(..1 << 16),
        5 => most - rng.u64(..1 << 16),
        6 => (most >> 1) + rng.u64(..2),
        _ => rng.u64(..=most),
    };
    from_big(&(0..9).map(limb).fold(BigInt::from(0), |value, limb| (value << bits) + limb))
}

/// Every pair of boundaries, then `count` pairs of extreme and uniform integers.
pub fn pairs(modulus: &U256, count: usize) -> Vec<(U256, U256)> {
    let edges = boundaries(modulus);
    let mut rng = Rng::with_seed(255);
    let mut draw = || match rng.u8(..4) {
        0 => U256::from_halves(rng.u128(..), rng.u128(..)),
        _ => extreme(&mut rng),
    };
    let edge_pairs = edges.iter().flat_map(|&a| edges.iter().map(move |&b| (a, b)));
    edge_pairs.chain((0..count).map(|_| (draw(), draw()))).collect()
}
