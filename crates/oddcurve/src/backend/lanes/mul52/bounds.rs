//! Shows that no limb can overflow, by running the vector code on [`Intervals`].
//!
//! The tests here take each operation alone. [`Bounds`] takes whole formulas.

use core::array::from_fn;
use core::cell::RefCell;
use core::marker::PhantomData;
use std::collections::BTreeSet;
use std::vec::Vec;

use num_bigint::BigInt;

use super::intervals::Intervals;
use super::limbs::Base;
use super::{Base51, Base52, Mul52, Vector52};
use crate::backend::testing::interval::{Interval, witness};
use crate::backend::testing::{Q, big};
use crate::backend::{Arithmetic, Backend, Lanes, Mask, Mix, Modulus, Pack, Prime, Quad, U256};

type Real<R, const N: usize> = Mul52<Intervals<N>, R>;
type Limbs<const N: usize> = super::Limbs<Intervals<N>>;

/// Independent unknowns from `low` to `high`.
#[inline(never)]
fn any<const K: usize, const N: usize>(name: usize, low: i128, high: i128) -> [Intervals<N>; K] {
    let name = |i: usize, lane: usize| (1 << 40) + (64 * name + 8 * i + lane) as i128;
    from_fn(|i| Intervals(from_fn(|lane| Interval::unknown(low, high, name(i, lane)))))
}

#[track_caller]
#[inline(never)]
fn assert_below<const N: usize>(bits: u32, vectors: &[Intervals<N>]) {
    for lane in vectors.iter().flat_map(|vector| vector.0) {
        lane.assert_below(bits);
    }
}

/// A backend whose residues hold no data: each is any operand, and each result is checked to be an
/// operand again. So what holds for one round of a formula holds for any number.
#[derive(Clone, Copy)]
pub struct Bounds<R, const N: usize>(PhantomData<R>);

pub type Eight = Bounds<Base52, 8>;
pub type Four = Bounds<Base51, 4>;

impl<R: Base, const N: usize> Bounds<R, N> {
    pub const TOKEN: Self = Self(PhantomData);

    /// Everything that an operation must accept.
    fn operand(name: usize) -> Limbs<N> {
        let mut limbs = any(name, 0, (1 << 52) - 1);
        limbs[4] = any::<5, N>(name, 0, (1 << R::LAST_BITS) - 1)[4];
        limbs
    }

    #[track_caller]
    fn assert_operand(limbs: Limbs<N>) {
        assert_below(52, &limbs);
        assert_below(R::LAST_BITS, &limbs[4..]);
    }
}

/// A lazy combination.
#[derive(Clone, Copy)]
pub struct Sum<const N: usize> {
    limbs: Limbs<N>,
    /// The same combination of terms between -1 and 1. Its bound is the sum of the magnitudes.
    weight: Limbs<N>,
}

impl<const N: usize> Sum<N> {
    #[inline(never)]
    fn term(limbs: Limbs<N>) -> Self {
        assert_below(56, &limbs);
        Self { limbs, weight: any(0, -1, 1) }
    }

    fn each(&self, other: &Self, operation: &dyn Fn(&Limbs<N>, &Limbs<N>) -> Limbs<N>) -> Self {
        let weight = operation(&self.weight, &other.weight);
        Self { limbs: operation(&self.limbs, &other.limbs), weight }
    }
}

/// The weight of a combination's heaviest lane, and the bounds of all its limbs.
pub type Shape = (i128, Vec<(i128, i128)>);

std::thread_local!(static REDUCED: RefCell<BTreeSet<Shape>> = RefCell::default());

/// The different lazy combinations that `formulas` reduce.
pub fn shapes(formulas: impl FnOnce()) -> BTreeSet<Shape> {
    REDUCED.take();
    formulas();
    REDUCED.take()
}

/// Defines methods that stay calls, which keeps the formulas' build time down.
macro_rules! calls {
    ($(fn $name:ident $(<$p:ident>)? ($($parameters:tt)*) $(-> $output:ty)? = $body:expr;)*) => {$(
        #[inline(never)]
        fn $name $(<$p: Prime>)? ($($parameters)*) $(-> $output)? {
            $body
        }
    )*};
}

impl<R: Base, const N: usize> Arithmetic for Bounds<R, N> {
    type Limbs = ();
    type Lazy = Sum<N>;

    calls! {
        fn splat<P>(_: &U256) = Self::assert_operand(R::from_words(&any(0, 0, u64::MAX.into())));
        fn add<P>(_: &(), _: &()) = Self::assert_operand(Real::<R, N>::add::<P>(&Self::operand(0), &Self::operand(1)));
        fn sub<P>(_: &(), _: &()) = Self::assert_operand(Real::<R, N>::sub::<P>(&Self::operand(0), &Self::operand(1)));
        fn mul<P>(_: &(), _: &()) = Self::assert_operand(Real::<R, N>::mul::<P>(&Self::operand(0), &Self::operand(1)));
        fn square<P>(_: &()) = Self::assert_operand(Real::<R, N>::square::<P>(&Self::operand(0)));

        fn lazy(_: &()) -> Sum<N> = Sum::term(Real::<R, N>::lazy(&Self::operand(0)));
        fn mul_lazy<P>(_: &(), _: &()) -> Sum<N> =
            Sum::term(Real::<R, N>::mul_lazy::<P>(&Self::operand(0), &Self::operand(1)));
        fn square_lazy<P>(_: &()) -> Sum<N> = Sum::term(Real::<R, N>::square_lazy::<P>(&Self::operand(0)));
        fn add_lazy<P>(a: &Sum<N>, b: &Sum<N>) -> Sum<N> = a.each(b, &Real::<R, N>::add_lazy::<P>);
        fn sub_lazy<P>(a: &Sum<N>, b: &Sum<N>) -> Sum<N> = a.each(b, &Real::<R, N>::sub_lazy::<P>);
    }

    #[inline(never)]
    fn mul_small_lazy<P: Prime>(_: &(), factor: u32) -> Sum<N> {
        assert!(factor < 1 << 17);
        Sum::term(Real::<R, N>::mul_small_lazy::<P>(&Self::operand(0), factor))
    }

    #[inline(never)]
    fn shift_lazy<P: Prime>(a: &Sum<N>, bits: u32) -> Sum<N> {
        assert!((1..=4).contains(&bits));
        a.each(a, &|a, _| Real::<R, N>::shift_lazy::<P>(a, bits))
    }

    #[inline(never)]
    fn reduce<P: Prime>(a: &Sum<N>) {
        let weight = a.weight[0].0.iter().fold(0, |most, lane| lane.high.max(most));
        assert!(weight <= 32, "the coefficients add up to {weight}");
        let bounds = a.limbs.iter().flat_map(|limb| limb.0).map(|lane| (lane.low, lane.high));
        REDUCED.with_borrow_mut(|shapes| shapes.insert((weight, bounds.collect())));
        Self::assert_operand(Real::<R, N>::reduce::<P>(&a.limbs));
    }
}

impl Backend for Eight {
    type Mask = u8;
    type Index = u64;

    calls! {
        fn select(mask: u8, _: &(), _: &()) =
            Self::assert_operand(Real::<Base52, 8>::select(mask, &Self::operand(0), &Self::operand(1)));
        fn negate_lazy_if<P>(_: &(), mask: u8) -> Sum<8> =
            Sum { limbs: Real::<Base52, 8>::negate_lazy_if::<P>(&Self::operand(0), mask), weight: any(0, -1, 1) };
        fn is_zero<P>(_: &()) -> u8 = Real::<Base52, 8>::is_zero::<P>(&Self::operand(0));
        fn is_odd<P>(_: &()) -> u8 = Real::<Base52, 8>::is_odd::<P>(&Self::operand(0));
        fn is_square<P>(_: &()) -> Option<u8> = Real::<Base52, 8>::is_square::<P>(&Self::operand(0));
        // The lanes go to a serial backend and back.
        fn invert<P>(a: &()) = Self::pack::<P>(Self::unpack::<P>(a));
    }

    fn lookup<const K: usize>(_: &[[(); K]], index: u64) -> [(); K] {
        Self::assert_operand(Real::<Base52, 8>::lookup(&[[Self::operand(0)]], index)[0]);
        [(); K]
    }
}

impl<R: Base, const N: usize> Pack<N> for Bounds<R, N> {
    fn pack<P: Prime>(values: [U256; N]) {
        Self::splat::<P>(&values[0]);
    }

    #[inline(never)]
    fn unpack<P: Prime>(_: &()) -> [U256; N] {
        // What is shifted out of the other words is in the next one.
        assert_below(64, &R::to_words::<_, P>(&Self::operand(0))[3..]);
        [U256::ZERO; N]
    }
}

impl Lanes<8> for Eight {
    calls! {
        fn pack_masks(masks: [Mask; 8]) -> u8 = Real::<Base52, 8>::pack_masks(masks);
        fn unpack_masks(mask: u8) -> [Mask; 8] = Real::<Base52, 8>::unpack_masks(mask);
        fn pack_indices(indices: [u8; 8]) -> u64 = Real::<Base52, 8>::pack_indices(indices);
    }
}

impl Quad for Four {
    calls! {
        fn permute(_: &(), _: &(), from: [u8; 4]) =
            Self::assert_operand(Real::permute(&Self::operand(0), &Self::operand(1), from));
        fn mix(a: &Sum<4>, b: &Sum<4>, mix: &Mix) -> Sum<4> = a.each(b, &|a, b| Real::mix(a, b, mix));
        fn select(mask: Mask, a: &Sum<4>, b: &Sum<4>) -> Sum<4> =
            a.each(b, &|a, b| Real::<Base51, 4>::select(mask, a, b));
        fn lookup(table: &[Sum<4>], index: u8, otherwise: &Sum<4>) -> Sum<4> =
            table.iter().fold(*otherwise, |found, entry| {
                entry.each(&found, &|a, b| Real::<Base51, 4>::lookup(&[*a], index, b))
            });
    }

    #[inline(never)]
    fn scale<P: Prime>(_: &(), factors: [u32; 4]) -> Sum<4> {
        assert!(factors.iter().all(|&factor| factor < 1 << 17));
        Sum::term(Real::scale::<P>(&Self::operand(0), factors))
    }
}

impl<R: Base, const N: usize> Bounds<R, N> {
    /// `actual` must be an operand, congruent to `expected` of `a` and `b` as a polynomial identity.
    #[track_caller]
    fn assert_exact(
        q: &U256,
        [a, b]: &[Limbs<N>; 2],
        actual: Limbs<N>,
        expected: fn(BigInt, BigInt) -> BigInt,
    ) {
        Self::assert_operand(actual);
        for lane in 0..N {
            let value = |limbs: &Limbs<N>| witness(&limbs.map(|limb| limb.0[lane]), R::BITS);
            let error: BigInt = expected(value(a), value(b)) - value(&actual);
            assert!(error % big(q) == BigInt::ZERO, "bits are lost");
        }
    }
}

#[test]
fn operations_lose_no_bits_for_any_operands() {
    fn check<R: Base, P: Prime>() {
        let exact = |inputs, actual, expected| {
            Bounds::<R, 1>::assert_exact(&P::VALUE, inputs, actual, expected);
        };
        let inputs @ [a, b] = &[0, 1].map(Bounds::<R, 1>::operand);
        exact(inputs, Real::<R, 1>::add::<P>(a, b), |a, b| a + b);
        exact(inputs, Real::<R, 1>::sub::<P>(a, b), |a, b| a - b);
        exact(inputs, Real::<R, 1>::mul::<P>(a, b), |a, b| a * b);
        exact(inputs, Real::<R, 1>::square::<P>(a), |a, _| a.pow(2));
        let (reduce, shift) = (Real::<R, 1>::reduce::<P>, Real::<R, 1>::shift_lazy::<P>);
        exact(inputs, reduce(&Real::<R, 1>::mul_small_lazy::<P>(a, 131071)), |a, _| a * 131071);

        // Any combination whose coefficients add up to 32.
        let inputs @ [a, b] = &[0, 1].map(|name| any(name, 1 - (1 << 56), (1 << 56) - 1));
        let (a, b) = (&shift(a, 4), &shift(b, 4));
        exact(inputs, reduce(&Real::<R, 1>::add_lazy::<P>(a, b)), |a, b| 16 * (a + b));
        exact(inputs, reduce(&Real::<R, 1>::sub_lazy::<P>(a, b)), |a, b| 16 * (a - b));
    }
    fn on_each_prime<R: Base>() {
        check::<R, Q<18651>>();
        check::<R, Q<3957>>();
        check::<R, Q<19>>();
    }
    on_each_prime::<Base51>();
    on_each_prime::<Base52>();
}

#[test]
#[should_panic = "the coefficients add up to 33"]
fn a_planted_heavy_sum_is_caught() {
    let one = Eight::lazy(&());
    let sixteen = Eight::shift_lazy::<Q<19>>(&one, 4);
    let zero = Eight::sub_lazy::<Q<19>>(&sixteen, &sixteen);
    Eight::reduce::<Q<19>>(&Eight::add_lazy::<Q<19>>(&zero, &one));
}

#[test]
#[should_panic = "a lane overflows"]
fn a_planted_overflow_is_caught() {
    let product = Base52::mul::<_, Q<19>>(&Eight::operand(0), &Eight::operand(1));
    Base52::carry::<_, Q<19>>(&product.map(|limb| limb.shl(10)));
}

/// One limb can be 2^52 itself, which the multiplier reads as zero. No random test would find it.
#[test]
#[should_panic = "bits are lost"]
fn a_planted_wide_limb_is_caught() {
    let mut a = Four::operand(0);
    a[2] = a[2].add(Intervals::splat(1));
    let read = a.map(|limb| Intervals::splat(0).mul_add_low(limb, Intervals::splat(1)));
    Four::assert_exact(&Q::<19>::VALUE, &[a, a], read, |a, _| a);
}
