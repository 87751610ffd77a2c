//! Rust's operators on elements and scalars, by value and by reference.
//!
//! They are inlined, so that copies of their operands are only in the caller's own frame.

use core::iter::{Product, Sum};
use core::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use subtle::ConstantTimeEq;

use super::{Element, PrimeGroup, Scalar};
use crate::backend::guarded;
use crate::curve::model::Model;
use crate::profile::depth::{INLINE_STEP, SMALL_STEP};

/// Defines an operator on references from `$body`, and every other form from that.
macro_rules! binary {
    ($op:ident::$method:ident, $($assign_op:ident::$assign:ident,)?
     |$a:ident: $left:ident, $b:ident: $right:ident| -> $output:ident $body:block) => {
        binary!(@form $op::$method, |$a: &$left<G>, $b: &$right<G>| -> $output $body);
        binary!(@form $op::$method, |a: $left<G>, b: $right<G>| -> $output { (&a).$method(&b) });
        binary!(@form $op::$method, |a: $left<G>, b: &$right<G>| -> $output { (&a).$method(b) });
        binary!(@form $op::$method, |a: &$left<G>, b: $right<G>| -> $output { a.$method(&b) });
        $(
            binary!(@assign $assign_op::$assign, $op::$method, $left, $right<G>);
            binary!(@assign $assign_op::$assign, $op::$method, $left, &$right<G>);
        )?
    };
    (@form $op:ident::$method:ident, |$a:ident: $left:ty, $b:ident: $right:ty| -> $output:ident $body:block) => {
        impl<G: PrimeGroup> $op<$right> for $left {
            type Output = $output<G>;

            #[inline(always)]
            fn $method(self, $b: $right) -> $output<G> {
                let $a = self;
                $body
            }
        }
    };
    (@assign $assign_op:ident::$assign:ident, $op:ident::$method:ident, $left:ident, $right:ty) => {
        impl<G: PrimeGroup> $assign_op<$right> for $left<G> {
            #[inline(always)]
            fn $assign(&mut self, other: $right) {
                *self = $op::$method(&*self, other);
            }
        }
    };
}

/// Defines negation from `$body`, and equality from the constant-time comparison.
macro_rules! unary {
    (|$x:ident: $type:ident| $body:expr) => {
        impl<G: PrimeGroup> Neg for &$type<G> {
            type Output = $type<G>;

            #[inline(always)]
            fn neg(self) -> $type<G> {
                let $x = self;
                $body
            }
        }

        impl<G: PrimeGroup> Neg for $type<G> {
            type Output = Self;

            #[inline(always)]
            fn neg(self) -> Self {
                -&self
            }
        }

        impl<G: PrimeGroup> PartialEq for $type<G> {
            #[inline(always)]
            fn eq(&self, other: &Self) -> bool {
                // `into` would test for zero, which on Thumb takes a conditional instruction.
                self.ct_eq(other).unwrap_u8() & 1 == 1
            }
        }

        impl<G: PrimeGroup> Eq for $type<G> {}
    };
}

/// Defines a sum or a product over an iterator of values or references.
macro_rules! fold {
    ($trait:ident::$method:ident, $type:ident::$empty:ident, $op:tt) => {
        fold!(@over [] Self, $trait::$method, $type::$empty, $op);
        fold!(@over ['a,] &'a Self, $trait::$method, $type::$empty, $op);
    };
    (@over [$($life:tt)*] $item:ty, $trait:ident::$method:ident, $type:ident::$empty:ident, $op:tt) => {
        impl<$($life)* G: PrimeGroup> $trait<$item> for $type<G> {
            #[inline(always)]
            fn $method<I: Iterator<Item = $item>>(items: I) -> Self {
                // Unless `Iterator::sum` is inlined, the total would stay in its frame.
                guarded(INLINE_STEP, #[inline(always)] || {
                    let mut total = Self::$empty;
                    for item in items {
                        total $op item;
                    }
                    total
                })
            }
        }
    };
}

binary!(Add::add, AddAssign::add_assign, |a: Scalar, b: Scalar| -> Scalar {
    guarded(SMALL_STEP, || Scalar(a.0.add(&b.0)))
});
binary!(Sub::sub, SubAssign::sub_assign, |a: Scalar, b: Scalar| -> Scalar {
    guarded(SMALL_STEP, || Scalar(a.0.sub(&b.0)))
});
binary!(Mul::mul, MulAssign::mul_assign, |a: Scalar, b: Scalar| -> Scalar {
    Scalar(G::mul_scalars(&a.0, &b.0))
});
unary!(|k: Scalar| Scalar::ZERO - k);
fold!(Sum::sum, Scalar::ZERO, +=);
fold!(Product::product, Scalar::ONE, *=);

binary!(Add::add, AddAssign::add_assign, |p: Element, q: Element| -> Element {
    Element(G::add_elements(&p.0, &q.0))
});
binary!(Sub::sub, SubAssign::sub_assign, |p: Element, q: Element| -> Element {
    Element(G::sub_elements(&p.0, &q.0))
});
binary!(Mul::mul, MulAssign::mul_assign, |p: Element, k: Scalar| -> Element {
    Element(G::mul_element(&p.0, &k.0))
});
binary!(Mul::mul, |k: Scalar, p: Element| -> Element { p * k });
unary!(|p: Element| guarded(SMALL_STEP, || Element(G::Model::neg(&p.0))));
fold!(Sum::sum, Element::IDENTITY, +=);
