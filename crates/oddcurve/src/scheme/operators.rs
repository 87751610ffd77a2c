//! Rust's operators by value and by reference, and those of scalars.
//!
//! Each macro starts with the type parameters of its `impl`s, in brackets.

use super::scalar::{HasScalars, Scalar};

/// Defines an operator on references from `$body`, and every other form from that.
macro_rules! binary {
    ($generic:tt $op:ident::$method:ident, $($assign_op:ident::$assign:ident,)?
     |$a:ident: $left:ty, $b:ident: $right:ty| -> $output:ty $body:block) => {
        binary!(@form $generic $op::$method, |$a: &$left, $b: &$right| -> $output $body);
        binary!(@form $generic $op::$method, |a: $left, b: $right| -> $output { (&a).$method(&b) });
        binary!(@form $generic $op::$method, |a: $left, b: &$right| -> $output { (&a).$method(b) });
        binary!(@form $generic $op::$method, |a: &$left, b: $right| -> $output { a.$method(&b) });
        $(
            binary!(@assign $generic $assign_op::$assign, $op::$method, $left, $right);
            binary!(@assign $generic $assign_op::$assign, $op::$method, $left, &$right);
        )?
    };
    (@form [$($generic:tt)*] $op:ident::$method:ident,
     |$a:ident: $left:ty, $b:ident: $right:ty| -> $output:ty $body:block) => {
        impl<$($generic)*> core::ops::$op<$right> for $left {
            type Output = $output;

            #[inline]
            fn $method(self, $b: $right) -> $output {
                let $a = self;
                $body
            }
        }
    };
    (@assign [$($generic:tt)*] $assign_op:ident::$assign:ident, $op:ident::$method:ident,
     $left:ty, $right:ty) => {
        impl<$($generic)*> core::ops::$assign_op<$right> for $left {
            #[inline]
            fn $assign(&mut self, other: $right) {
                *self = core::ops::$op::$method(&*self, other);
            }
        }
    };
}

/// Defines negation from `$body`, and equality from the constant-time comparison.
macro_rules! unary {
    ([$($generic:tt)*] |$x:ident: $type:ty| $body:expr) => {
        impl<$($generic)*> core::ops::Neg for &$type {
            type Output = $type;

            #[inline]
            fn neg(self) -> $type {
                let $x = self;
                $body
            }
        }

        impl<$($generic)*> core::ops::Neg for $type {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                -&self
            }
        }

        impl<$($generic)*> PartialEq for $type {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                subtle::ConstantTimeEq::ct_eq(self, other).into()
            }
        }

        impl<$($generic)*> Eq for $type {}
    };
}

/// Defines a sum or a product over an iterator of values or references.
macro_rules! fold {
    ([$($generic:tt)*] $trait:ident::$method:ident, $type:ty, $empty:ident, $op:path) => {
        impl<$($generic)*> core::iter::$trait for $type {
            fn $method<I: Iterator<Item = Self>>(items: I) -> Self {
                items.fold(Self::$empty, $op)
            }
        }

        impl<'a, $($generic)*> core::iter::$trait<&'a Self> for $type {
            fn $method<I: Iterator<Item = &'a Self>>(items: I) -> Self {
                items.fold(Self::$empty, $op)
            }
        }
    };
}

binary! { [G: HasScalars] Add::add, AddAssign::add_assign,
|a: Scalar<G>, b: Scalar<G>| -> Scalar<G> { Scalar(a.0.add(&b.0)) } }
binary! { [G: HasScalars] Sub::sub, SubAssign::sub_assign,
|a: Scalar<G>, b: Scalar<G>| -> Scalar<G> { Scalar(a.0.sub(&b.0)) } }
binary! { [G: HasScalars] Mul::mul, MulAssign::mul_assign,
|a: Scalar<G>, b: Scalar<G>| -> Scalar<G> { Scalar(a.0.mul(&b.0)) } }
unary! { [G: HasScalars] |k: Scalar<G>| Scalar::ZERO - k }
fold! { [G: HasScalars] Sum::sum, Scalar<G>, ZERO, core::ops::Add::add }
fold! { [G: HasScalars] Product::product, Scalar<G>, ONE, core::ops::Mul::mul }

pub(super) use {binary, fold, unary};
