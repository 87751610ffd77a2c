//! Products on Curve25519 by the u-coordinate, on the machine at hand.

use super::batch::with_inverses;
use crate::backend::{
    Across, Lanes, Machine, Portable, Quad, Serial, ThreeLanes, Trio, U256, dispatch,
};
use crate::curve::edwards::{Edwards, Stored};
use crate::curve::model::Multiplier;
use crate::curve::montgomery::{Element, Fraction, ladder, spread, trio};
use crate::curve::{Chunk, in_lanes_or_singly};
use crate::field::Gf;

/// A way to run one ladder: what a machine's `Ladder` role is to this curve.
trait Ladder {
    /// Whether one ladder leaves no lane idle, so that a ladder in each lane would be no faster.
    const FILLS_LANES: bool = false;

    fn run(self, u: &U256, k: &U256) -> Fraction;
}

impl<B: Lanes<1>> Ladder for B {
    #[inline(always)]
    fn run(self, u: &U256, k: &U256) -> Fraction {
        ladder::mul(self, [u], k)[0]
    }
}

impl<B: Quad> Ladder for Across<B> {
    #[inline(always)]
    fn run(self, u: &U256, k: &U256) -> Fraction {
        spread::mul(self.0, u, k)
    }
}

impl<V: ThreeLanes> Ladder for Trio<V> {
    const FILLS_LANES: bool = true;

    #[inline(always)]
    fn run(self, u: &U256, k: &U256) -> Fraction {
        trio::mul(self, u, k)
    }
}

/// u(k P) from u(P), for an even k below 2^255. P may be on the curve or on its twist.
pub fn mul(u: &U256, k: &U256) -> [u8; 32] {
    encode(&fraction(u, k))
}

fn fraction(u: &U256, k: &U256) -> Fraction {
    dispatch!(|machine| machine.ladder().run(u, k))
}

/// [`mul`] for a chunk of points, with one inversion for all.
#[inline]
pub fn mul_each(u: &[U256], k: &U256) -> Chunk<[u8; 32]> {
    #[inline(always)]
    fn on<L: Ladder, B: Lanes<N>, const N: usize>(
        _: L,
        lanes: B,
        u: &[U256],
        k: &U256,
    ) -> Chunk<Fraction> {
        if const { L::FILLS_LANES } {
            return u.iter().map(|u| fraction(u, k)).collect();
        }
        in_lanes_or_singly(u, |u| ladder::mul(lanes, u, k), |u| fraction(u, k))
    }
    encode_each(&dispatch!(|machine| on(machine.ladder(), machine.chains(), u, k)))
}

/// u(k P) for the base point, whose u is 9.
pub fn mul_base(k: &Multiplier<Edwards>) -> [u8; 32] {
    coordinate(&super::mul_base::<Edwards>(k))
}

/// The u of a point of edwards25519.
#[inline(always)]
pub fn coordinate(point: &Stored) -> [u8; 32] {
    encode(&from_edwards(point))
}

/// [`mul_base`] for a chunk of scalars, with one inversion for all.
#[inline]
pub fn mul_base_each(k: &[&Multiplier<Edwards>]) -> Chunk<[u8; 32]> {
    encode_each(&super::mul_base_each::<Edwards>(k).iter().map(from_edwards).collect::<Chunk<_>>())
}

/// u = (1 + y)/(1 - y), from RFC 7748, section 4.1.
fn from_edwards(point: &Stored) -> Fraction {
    [(point.z + point.y).0, (point.z - point.y).0]
}

fn encode(fraction: &Fraction) -> [u8; 32] {
    fn on<B: Serial>(_: B, &[x, z]: &Fraction) -> [u8; 32] {
        (Element::<B>::new(x) * Gf::new(z).invert()).to_bytes()
    }
    dispatch!(|machine| on(machine.serial(), fraction))
}

#[inline]
fn encode_each(fractions: &[Fraction]) -> Chunk<[u8; 32]> {
    fn on<B: Lanes<N>, const N: usize>(_: B, fractions: &[Fraction]) -> Chunk<[u8; 32]> {
        with_inverses::<Edwards, B, _, _, N>(
            fractions,
            |[_, z]| *z,
            #[inline(always)]
            |group, inverse| {
                let u = Element::<B>::pack(group.map(|[x, _]| *x)) * Gf::new(*inverse);
                u.unpack::<N>().map(|u| Element::<Portable>::new(u).to_bytes())
            },
        )
    }
    dispatch!(|machine| on(machine.points(), fractions))
}
