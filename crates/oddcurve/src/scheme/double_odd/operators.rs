//! Rust's operators on scalars and elements, by value and by reference.

use core::iter::{Product, Sum};
use core::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use subtle::ConstantTimeEq;

use super::{Element, Group, Scalar};
use crate::curve::engine;

/// Defines `$left op $right` on references from `$body`, and every other form from that.
macro_rules! binary {
    ($op:ident::$method:ident, $($assign_op:ident::$assign:ident,)?
     |$a:ident: $left:ident, $b:ident: $right:ident| -> $output:ident $body:block) => {
        impl<G: Group> $op<&$right<G>> for &$left<G> {
            type Output = $output<G>;

            fn $method(self, $b: &$right<G>) -> $output<G> {
                let $a = self;
                $body
            }
        }

        binary!(@forward $op::$method, $left<G>, $right<G>, $left, $right, $output);
        binary!(@forward $op::$method, $left<G>, &$right<G>, $left, $right, $output);
        binary!(@forward $op::$method, &$left<G>, $right<G>, $left, $right, $output);
        $(
            binary!(@assign $assign_op::$assign, $op::$method, $left, $right<G>);
            binary!(@assign $assign_op::$assign, $op::$method, $left, &$right<G>);
        )?
    };
    (@forward $op:ident::$method:ident, $a:ty, $b:ty, $left:ident, $right:ident, $output:ident) => {
        impl<G: Group> $op<$b> for $a {
            type Output = $output<G>;

            #[inline]
            fn $method(self, other: $b) -> $output<G> {
                <&$left<G> as $op<&$right<G>>>::$method(&self, &other)
            }
        }
    };
    (@assign $assign_op:ident::$assign:ident, $op:ident::$method:ident, $left:ident, $b:ty) => {
        impl<G: Group> $assign_op<$b> for $left<G> {
            #[inline]
            fn $assign(&mut self, other: $b) {
                *self = $op::$method(&*self, other);
            }
        }
    };
}

binary!(Add::add, AddAssign::add_assign, |a: Scalar, b: Scalar| -> Scalar {
    Scalar(a.0.add(&b.0))
});
binary!(Sub::sub, SubAssign::sub_assign, |a: Scalar, b: Scalar| -> Scalar {
    Scalar(a.0.sub(&b.0))
});
binary!(Mul::mul, MulAssign::mul_assign, |a: Scalar, b: Scalar| -> Scalar {
    Scalar(a.0.mul(&b.0))
});
binary!(Add::add, AddAssign::add_assign, |p: Element, q: Element| -> Element {
    Element(engine::add::<G::Curve>(&p.0, &q.0))
});
binary!(Sub::sub, SubAssign::sub_assign, |p: Element, q: Element| -> Element { p + -q });
binary!(Mul::mul, MulAssign::mul_assign, |p: Element, k: Scalar| -> Element {
    Element(engine::mul::<G::Curve>(&p.0, &k.0))
});
binary!(Mul::mul, |k: Scalar, p: Element| -> Element { p * k });

/// Defines negation from `$body`, and equality from the constant-time comparison.
macro_rules! unary {
    (|$x:ident: $type:ident| $body:expr) => {
        impl<G: Group> Neg for &$type<G> {
            type Output = $type<G>;

            fn neg(self) -> $type<G> {
                let $x = self;
                $body
            }
        }

        impl<G: Group> Neg for $type<G> {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                -&self
            }
        }

        impl<G: Group> PartialEq for $type<G> {
            fn eq(&self, other: &Self) -> bool {
                self.ct_eq(other).into()
            }
        }

        impl<G: Group> Eq for $type<G> {}
    };
}

unary!(|k: Scalar| Scalar::ZERO - k);
unary!(|p: Element| Element(p.0.neg()));

/// Defines a sum or a product over an iterator of values or references.
macro_rules! fold {
    ($trait:ident::$method:ident, $type:ident::$empty:ident, $op:path) => {
        impl<G: Group> $trait for $type<G> {
            fn $method<I: Iterator<Item = Self>>(items: I) -> Self {
                items.fold(Self::$empty, $op)
            }
        }

        impl<'a, G: Group> $trait<&'a Self> for $type<G> {
            fn $method<I: Iterator<Item = &'a Self>>(items: I) -> Self {
                items.fold(Self::$empty, $op)
            }
        }
    };
}

fold!(Sum::sum, Scalar::ZERO, Add::add);
fold!(Product::product, Scalar::ONE, Mul::mul);
fold!(Sum::sum, Element::IDENTITY, Add::add);
