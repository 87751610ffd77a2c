//! What the elements of every group have in common.

/// Defines the arithmetic of `Element(point)`, a wrapper around a stored point of `$model`. The
/// type parameters of the `impl`s come first, in brackets.
macro_rules! arithmetic {
    ([$($generic:tt)*] $element:ty, $scalar:ty, $model:ty) => {
        use $crate::curve::{engine, model::Model};
        use $crate::scheme::operators::{binary, fold, unary};

        impl<$($generic)*> $element {
            /// Twice this.
            #[must_use]
            pub fn double(&self) -> Self {
                self.double_times(1)
            }

            /// 2^`count` times this, faster than doubling `count` times. The count is public.
            #[must_use]
            pub fn double_times(&self, count: u32) -> Self {
                Self(engine::double_times::<$model>(&self.0, count))
            }

            /// `k` times the generator, several times faster than `GENERATOR * k`.
            pub fn mul_base(k: &$scalar) -> Self {
                Self(engine::mul_base::<$model>(&k.0))
            }

            /// `self * k + GENERATOR * s`. The time taken depends on both scalars, which must be
            /// public.
            #[must_use]
            pub fn mul_add_base_vartime(&self, k: &$scalar, s: &$scalar) -> Self {
                Self(engine::mul_add_base_vartime::<$model, 1, 4>(&[(&self.0, &k.0)], &s.0))
            }

            /// The sum of the products, such as `elements.iter().zip(&scalars)`. The time taken
            /// depends only on how many there are.
            pub fn multiscalar_mul<'a>(
                products: impl IntoIterator<Item = (&'a Self, &'a $scalar)>,
            ) -> Self {
                let products = products.into_iter().map(|(p, k)| (&p.0, &k.0));
                Self(engine::multiscalar::<$model>(products))
            }

            /// The sum of the products, faster. The time taken depends on the scalars, which must
            /// be public. Long sums go through the iterator several times.
            pub fn multiscalar_mul_vartime<'a>(
                products: impl IntoIterator<Item = (&'a Self, &'a $scalar), IntoIter: Clone>,
            ) -> Self {
                let products = products.into_iter().map(|(p, k)| (&p.0, &k.0));
                Self(engine::multiscalar_vartime::<$model>(products))
            }
        }

        binary! { [$($generic)*] Add::add, AddAssign::add_assign,
        |p: $element, q: $element| -> $element { Element(engine::add::<$model>(&p.0, &q.0)) } }
        binary! { [$($generic)*] Sub::sub, SubAssign::sub_assign,
        |p: $element, q: $element| -> $element { p + -q } }
        binary! { [$($generic)*] Mul::mul, MulAssign::mul_assign,
        |p: $element, k: $scalar| -> $element { Element(engine::mul::<$model>(&p.0, &k.0)) } }
        binary! { [$($generic)*] Mul::mul, |k: $scalar, p: $element| -> $element { p * k } }
        unary! { [$($generic)*] |p: $element| Element(<$model as Model>::neg(&p.0)) }
        fold! { [$($generic)*] Sum::sum, $element, IDENTITY, core::ops::Add::add }

        impl<$($generic)*> Default for $element {
            fn default() -> Self {
                Self::IDENTITY
            }
        }

        /// Zeroizing an element overwrites it with the identity.
        impl<$($generic)*> zeroize::DefaultIsZeroes for $element {}

        impl<$($generic)*> core::fmt::Debug for $element {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                $crate::scheme::standard::debug_bytes(f, "Element", &self.to_bytes())
            }
        }
    };
}
pub(super) use arithmetic;
