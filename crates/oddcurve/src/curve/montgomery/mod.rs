//! Curve25519: v^2 = u^3 + 486662 u^2 + u modulo 2^255 - 19, by its u-coordinate alone.
//!
//! The curve is Bernstein's ("Curve25519: new Diffie-Hellman speed records", 2006). The ladder is
//! Montgomery's ("Speeding the Pollard and elliptic curve methods of factorization", 1987).

pub(crate) mod ladder;
#[cfg(parallel)]
pub(super) mod spread;

use super::chunk::groups;
use super::edwards::{Edwards, Stored};
use super::model::Multiplier;
use super::{Chunk, engine, in_lanes};
#[cfg(parallel)]
use crate::backend::Parallel;
use crate::backend::{Lanes, Mask, Portable, Serial, U256, dispatch, invert_each, routine};
use crate::field::Gf;

/// An element of the field, which this curve shares with edwards25519.
type Element<B> = Gf<B, Edwards>;

/// (486662 - 2)/4.
const A24: u32 = 121665;

/// A u-coordinate as [X, Z]. At infinity Z is 0, which encodes as u = 0.
type Fraction = [U256; 2];

/// u(k P) from u(P), for an even k below 2^255. P may be on the curve or on its twist.
pub fn mul(u: &U256, k: &U256) -> [u8; 32] {
    encode(&dispatch! {
        |serial| ladder::mul(serial, [u], k)[0],
        |parallel| spread::mul(parallel.quad(), u, k),
    })
}

/// [`mul`] for a chunk of points, with one inversion for all.
pub fn mul_each(u: &[U256], k: &U256) -> Chunk<[u8; 32]> {
    encode_each(&dispatch! { avx2 |lanes| in_lanes(u, |u| ladder::mul(lanes, u, k)) })
}

/// u(k P) for the base point, whose u is 9.
pub fn mul_base(k: &Multiplier<Edwards>) -> [u8; 32] {
    encode(&from_edwards(&engine::mul_base::<Edwards>(k)))
}

/// [`mul_base`] for a chunk of scalars, with one inversion for all.
pub fn mul_base_each(k: &[&Multiplier<Edwards>]) -> Chunk<[u8; 32]> {
    encode_each(&engine::mul_base_each::<Edwards>(k).iter().map(from_edwards).collect::<Chunk<_>>())
}

/// u = (1 + y)/(1 - y), from RFC 7748, section 4.1.
fn from_edwards(point: &Stored) -> Fraction {
    [(point.z + point.y).0, (point.z - point.y).0]
}

/// Drives a ladder through bits 254 to 0 of `k`.
///
/// A ladder holds two points, n P and (n + 1) P. A step doubles one and replaces the other by their
/// sum. Rather than swap them, we keep them as the last step left them, and ask only whether the
/// next point to double is that step's sum: it is when the two bits differ. The ladder starts with
/// infinity as the double and P as the sum. After a last bit of 0, the double is k P.
#[inline(always)]
fn doubles_sum(k: &U256) -> impl Iterator<Item = Mask> {
    (0..255).rev().map(|position| {
        let bits = k.bits_from(position);
        Mask::from_low_bit(bits ^ (bits >> 1))
    })
}

fn encode(fraction: &Fraction) -> [u8; 32] {
    fn on<B: Serial>(_: B, &[x, z]: &Fraction) -> [u8; 32] {
        (Element::<B>::new(x) * Gf::new(z).invert()).to_bytes()
    }
    dispatch!(|serial| on(serial, fraction))
}

fn encode_each(fractions: &[Fraction]) -> Chunk<[u8; 32]> {
    fn on<B: Lanes<N>, const N: usize>(_: B, fractions: &[Fraction]) -> Chunk<[u8; 32]> {
        routine!(B, {
            let mut inverses = Chunk::new();
            for group in groups::<_, N>(fractions) {
                inverses.push(B::pack::<Edwards>(group.map(|[_, z]| *z)));
            }
            invert_each::<B, Edwards, _>(&mut inverses);
            let mut encoded = Chunk::new();
            for (group, inverse) in groups::<_, N>(fractions).zip(&inverses) {
                let u = Element::<B>::pack(group.map(|[x, _]| *x)) * Gf::new(*inverse);
                let lanes = u.unpack::<N>().into_iter().take(fractions.len() - encoded.len());
                encoded.extend(lanes.map(|u| Element::<Portable>::new(u).to_bytes()));
            }
            encoded
        })
    }
    dispatch! { any |lanes| on(lanes, fractions) }
}
