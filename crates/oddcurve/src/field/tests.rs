//! Fields and scalars against big integers, on the portable backend and on the best one here.

mod carries;
mod fiat;
mod quad;

use std::collections::BTreeSet;
use std::vec::Vec;

use num_bigint::BigInt;

use super::{Gf, Residue};
use crate::backend::testing::{Q, Simulator, TWO_LANES, big, big_signed, from_big, modulo, pairs};
use crate::backend::{
    Lanes, Machine, Mask, Modulus, Pack, Portable, Powers, Prime, U256, dispatch,
};

/// Each lane of `actual` must be `expected` of that lane's inputs, modulo q.
#[track_caller]
fn check<B: Pack<N>, P: Prime, const N: usize>(
    inputs: &[(U256, U256); N],
    actual: Gf<B, P>,
    expected: impl Fn(&BigInt, &BigInt) -> BigInt,
) {
    for ((a, b), actual) in inputs.iter().zip(actual.unpack()) {
        let (a, b) = (big(a), big(b));
        let actual = big(&Portable::canonical::<P>(&actual));
        assert_eq!(actual, modulo(&expected(&a, &b), &big(&P::VALUE)), "a = {a:#x}, b = {b:#x}");
    }
}

/// 1 where `mask` is set and 0 elsewhere.
fn indicator<B: Lanes<N>, P: Prime, const N: usize>(mask: B::Mask) -> Gf<B, P> {
    Gf::select(mask, Gf::small(1), Gf::small(0))
}

fn operands<B: Pack<N>, P: Prime, const N: usize>(inputs: &[(U256, U256); N]) -> [Gf<B, P>; 2] {
    [Gf::pack(inputs.map(|(a, _)| a)), Gf::pack(inputs.map(|(_, b)| b))]
}

fn ring<B: Pack<N>, P: Prime, const N: usize>(_: B) {
    for inputs in carries::hard_pairs::<P>(4000).as_chunks::<N>().0 {
        let [a, b] = operands::<B, P, N>(inputs);
        check(inputs, a + b, |a, b| a + b);
        check(inputs, a - b, |a, b| a - b);
        check(inputs, -a, |a, _| -a);
        check(inputs, a * b, |a, b| a * b);
        check(inputs, a.square(), |a, _| a * a);
        check(inputs, (a - b).square_times(2) * (a + b), |a, b| (a - b).pow(4) * (a + b));
    }
}

fn comparisons<B: Lanes<N>, P: Prime, const N: usize>(_: B) {
    let q = &big(&P::VALUE);
    for inputs in carries::hard_pairs::<P>(4000).as_chunks::<N>().0 {
        let [a, b] = operands::<B, P, N>(inputs);
        check(inputs, indicator::<B, P, N>(a.equals(b)), |a, b| (a % q == b % q).into());
        check(inputs, indicator::<B, P, N>(a.is_odd()), |a, _| a % q % 2);
        check(inputs, b.negate_if(a.is_zero()), |a, b| b * if a % q == 0.into() { -1 } else { 1 });
    }
}

fn lazy<B: Pack<N>, P: Prime, const N: usize>(_: B) {
    for inputs in pairs(&P::VALUE, 2000).as_chunks::<N>().0 {
        let [a, b] = operands::<B, P, N>(inputs);
        check(inputs, (a.lazy() + b).reduce(), |a, b| a + b);
        check(inputs, (a.lazy() - b).reduce(), |a, b| a - b);
        for k in [-16, -8, -4, -2, -1, 0, 1, 2, 4, 8, 16] {
            check(inputs, a.lazy().plus(k, b.lazy()).reduce(), |a, b| a + k * b);
            let products = a.square_lazy().times(16).plus(k, a.mul_lazy(b));
            check(inputs, products.reduce(), |a, b| 16 * a * a + k * a * b);
        }
        check(inputs, (a.mul_small_lazy(131071) + b).reduce(), |a, b| 131071 * a + b);
        let lowest = (a.lazy() - a).plus(-16, a.mul_lazy(b)).plus(-8, b.square_lazy());
        check(inputs, lowest.reduce(), |a, b| -16 * a * b - 8 * b * b);
    }
}

fn inverses_and_roots<B: Lanes<N>, P: Prime, const N: usize>(_: B) {
    let q = &big(&P::VALUE);
    let is_square = |a: &BigInt| a.modpow(&(q / 2), q) != q - 1;
    for inputs in pairs(&P::VALUE, 400).as_chunks::<N>().0 {
        let [a, b] = operands::<B, P, N>(inputs);
        let x = a - b;
        for inverse in [x.invert(), x.invert_vartime()] {
            check(inputs, inverse, |a, b| modulo(&(a - b), q).modinv(q).unwrap_or_default());
        }
        let square = indicator::<B, P, N>(x.is_square());
        check(inputs, square, |a, b| is_square(&modulo(&(a - b), q)).into());
        check(inputs, indicator::<B, P, N>(x.sqrt().1) - square, |_, _| 0.into());
        check(inputs, x.square().sqrt().0, |a, b| {
            let root = modulo(&(a - b), q);
            if root.bit(0) { -root } else { root }
        });
    }
}

fn lookups<B: Lanes<N>, P: Prime, const N: usize>(_: B) {
    let rows = pairs(&P::VALUE, 32 * N);
    let rows = &rows.as_rchunks::<N>().1;
    let rows = &rows[rows.len() - 32..];
    let table: Vec<_> = rows.iter().map(|row| operands::<B, P, N>(row).map(|x| x.0)).collect();
    for first in 0..=255u8 {
        let indices: [u8; N] = core::array::from_fn(|lane| first.wrapping_add(3 * lane as u8));
        let entry = |lane: usize| rows.get(usize::from(indices[lane])).map(|row| row[lane]);
        let expected = core::array::from_fn(|lane| entry(lane).unwrap_or((U256::ZERO, U256::ZERO)));
        let [a, b] = B::lookup(&table, B::pack_indices(indices)).map(Gf::<B, P>::new);
        check::<B, P, N>(&expected, a, |a, _| a.clone());
        check::<B, P, N>(&expected, b, |_, b| b.clone());

        let masks = indices.map(|index| Mask::from_low_bit((index >> 1).into()));
        let back = B::unpack_masks(B::pack_masks(masks));
        assert_eq!(back.map(Mask::word), masks.map(Mask::word));
    }
}

macro_rules! on_each_backend {
    ($($check:ident),*) => {
        mod backends {
            use super::*;
            $(
                #[test]
                fn $check() {
                    fn on_each_prime<B: Lanes<N>, const N: usize>(backend: B) {
                        super::$check::<B, Q<18651>, N>(backend);
                        super::$check::<B, Q<3957>, N>(backend);
                        super::$check::<B, Q<19>, N>(backend);
                    }
                    on_each_prime(Portable);
                    on_each_prime(TWO_LANES);
                    on_each_prime(crate::backend::testing::Signed29);
                    on_each_prime(Simulator.points());
                    dispatch!(|machine| on_each_prime(machine.serial()));
                    dispatch!(|machine| on_each_prime(machine.points()));
                    #[cfg(neon)]
                    dispatch!(|machine| on_each_prime(machine.chains()));
                    #[cfg(avx2)]
                    if let Some(machine) = crate::backend::testing::avx2() {
                        on_each_prime(machine.chains());
                    }
                }
            )*
        }
    };
}
on_each_backend!(ring, comparisons, lazy, inverses_and_roots, lookups);

#[test]
fn sixteen_lanes() {
    let backend = Simulator.chains().for_powers();
    ring::<_, Q<19>, 16>(backend);
    comparisons::<_, Q<19>, 16>(backend);
    lazy::<_, Q<19>, 16>(backend);
    inverses_and_roots::<_, Q<19>, 16>(backend);
}

#[test]
fn field_bytes_are_canonical() {
    type P = Q<18651>;
    let q = big(&P::VALUE);
    for (a, _) in pairs(&P::VALUE, 500) {
        let (x, in_range) = Gf::<Portable, P>::from_bytes(&a.to_le_bytes());
        assert_eq!(in_range.is_set_vartime(), big(&a) < q);
        assert_eq!(big(&U256::from_le_bytes(&x.to_bytes())), big(&a) % &q);
    }
}

/// The order 2^`BITS` + `OFFSET`.
#[derive(Clone, Copy)]
struct R<const BITS: usize, const OFFSET: i128>;

impl<const BITS: usize, const OFFSET: i128> Modulus for R<BITS, OFFSET> {
    const VALUE: U256 =
        U256::bit(BITS).wrapping_add(&U256::from_halves((OFFSET >> 127) as u128, OFFSET as u128));
}

fn scalars<R: Modulus>() {
    let r = &big(&R::VALUE);
    for (a, b) in pairs(&R::VALUE, 3000) {
        let (a_bytes, b_bytes, a, b) = (a.to_le_bytes(), b.to_le_bytes(), big(&a), big(&b));
        let check = |actual: Residue<R>, expected: BigInt| {
            assert_eq!(big(actual.value()), modulo(&expected, r), "a = {a:#x}, b = {b:#x}");
        };
        let ((x, in_range), (y, _)) =
            (Residue::from_bytes(&a_bytes), Residue::from_bytes(&b_bytes));
        assert_eq!(in_range.is_set_vartime(), &a < r);
        check(x, a.clone());
        check(x.add(&y), &a + &b);
        check(x.sub(&y), &a - &b);
        check(x.mul(&y), &a * &b);
        check(x.half().add(&x.half()), a.clone());
        check(x.invert(), a.modinv(r).unwrap_or_default());
        check(Residue::from_wide_bytes(&a_bytes, &b_bytes), &a + (&b << 256));
        let shift = if r.bits() < 255 { 0.into() } else { r / 2 };
        assert_eq!(big_signed(&x.centered()), (&a + &shift) % r - shift);
    }
}

type OrderE = R<254, -131528281291764213006042413802501683931>;
type OrderS = R<254, 56904135270672826811114353017034461895>;
type Order25519 = R<252, 27742317777372353535851937790883648493>;

#[test]
fn scalars_match_big_integers() {
    scalars::<OrderE>();
    scalars::<OrderS>();
    scalars::<Order25519>();
}

/// How many subtractions Barrett's reduction has needed. The most go to products just above a
/// multiple of r, and the fewest to those just below.
fn barrett_subtractions<R: Modulus>() -> Vec<BigInt> {
    let (r, mut rng) = (&big(&R::VALUE), fastrand::Rng::with_seed(255));
    let reciprocal = (BigInt::from(1) << (r.bits() + 255)) / r;
    let residue = |n: &BigInt| Residue::<R>::from_bytes(&from_big(n).to_le_bytes()).0;
    let counts = [1, -1].repeat(500).into_iter().map(|product| {
        let a = big(&U256::from_halves(rng.u128(..), rng.u128(..))) % r;
        let b = modulo(&(product * a.modinv(r).unwrap()), r);
        assert_eq!(big(residue(&a).mul(&residue(&b)).value()), modulo(&product.into(), r));
        &a * &b / r - ((((a * b) >> (r.bits() - 1)) * &reciprocal) >> 256)
    });
    BTreeSet::from_iter(counts).into_iter().collect()
}

#[test]
fn scalar_products_take_each_final_subtraction_both_ways() {
    assert_eq!(barrett_subtractions::<OrderS>(), [0, 1, 2].map(BigInt::from));
    assert_eq!(barrett_subtractions::<Order25519>(), [0, 1, 2].map(BigInt::from));
    // Just below 2^254, the first two roundings each lose at most a half.
    assert_eq!(barrett_subtractions::<OrderE>(), [0, 1].map(BigInt::from));
}
