//! Formulas that the backends in generated assembly run as one assembly routine each.
//!
//! A formula is written once, for any [`Arithmetic`]. `cargo xtask generate` runs it on a backend
//! that records the steps, and compiles those. To fuse one, wrap its body in [`fused!`] or
//! [`fused_times!`], declare its types with [`elements!`], and reach it from `hazmat.rs`.
//!
//! A body must take everything but small constants from its operands, and must not choose among
//! steps at run time. Its name is unique within its field.
//!
//! Beside the routines, the generator writes the signature of each into `signatures.rs`. A backend
//! looks a routine up at compile time, by its name and the signature that the call's types have. So
//! a formula that has not been generated, or whose types have changed size since, does not compile.
//! A change to the body alone is sound but has no effect, and fails `cargo xtask generate --check`.

#[cfg(fused)]
pub mod assembly;
#[cfg(fused)]
pub mod blake2s;
#[cfg(fused)]
mod link;
#[cfg(fused)]
mod routines;

use super::Arithmetic;

/// An operand or result of a fused formula.
///
/// # Safety
///
/// The type is laid out as an array whose items are each a `B::Limbs` or a `B::Lazy`.
pub unsafe trait Elements<B: Arithmetic>: Copy {}

// SAFETY: an array of no items.
unsafe impl<B: Arithmetic> Elements<B> for () {}
// SAFETY: arrays in a row are one array.
unsafe impl<B: Arithmetic, E: Elements<B>, const N: usize> Elements<B> for [E; N] {}

/// The field elements in `elements`, in the order of their addresses.
#[cfg(feature = "hazmat")]
pub fn flatten<T, B: Arithmetic<Limbs = T, Lazy = T>, E: Elements<B>>(
    elements: &mut E,
) -> &mut [T] {
    let count = size_of::<E>() / size_of::<T>();
    if count == 0 {
        return &mut [];
    }
    // SAFETY: `Elements` promises this layout.
    unsafe { core::slice::from_raw_parts_mut((&raw mut *elements).cast(), count) }
}

/// Declares structs that implement [`Elements`]: one field element, or several.
macro_rules! elements {
    ($(#[$meta:meta])* $vis:vis struct $name:ident<B: Arithmetic, $p:ident>(
        $inner:vis B::$kind:ident, PhantomData<$p2:ident>
    );) => {
        $(#[$meta])*
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        $vis struct $name<B: Arithmetic, $p>($inner B::$kind, PhantomData<$p2>);

        // SAFETY: a transparent wrapper around one of the backend's two types.
        #[allow(unsafe_code)]
        unsafe impl<B: Arithmetic, $p: Copy> $crate::backend::Elements<B> for $name<B, $p> {}
    };
    ($($(#[$meta:meta])* $vis:vis struct $name:ident<B: Arithmetic $(, $p:ident)?> {
        $($(#[$doc:meta])* $inner:vis $field:ident: $type:ty),* $(,)?
    })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy)]
        #[repr(C)]
        $vis struct $name<B: Arithmetic $(, $p)?> {
            $($(#[$doc])* $inner $field: $type),*
        }

        // SAFETY: the fields are in order, and each is such an array.
        #[allow(unsafe_code)]
        unsafe impl<B: Arithmetic $(, $p: Copy)?> $crate::backend::Elements<B> for $name<B $(, $p)?>
        where
            $($type: $crate::backend::Elements<B>),*
        {
        }
    )*};
}
pub(crate) use elements;

/// `fused!(B, P, "name", a, b, |a, b| body)` evaluates the body on two references, or on one.
macro_rules! fused {
    ($backend:ty, $prime:ty, $name:literal, $a:expr, |$x:pat_param| $body:expr) => {
        fused!($backend, $prime, $name, $a, &(), |$x, _| $body)
    };
    (
        $backend:ty, $prime:ty, $name:literal, $a:expr, $b:expr,
        |$x:pat_param, $y:pat_param| $body:expr
    ) => {
        <$backend as $crate::backend::Arithmetic>::formula::<$prime, _, _, _, _>(
            $crate::backend::formula!($name),
            $a,
            $b,
            #[inline(always)]
            |$x, $y| $body,
        )
    };
}
pub(crate) use fused;

/// [`fused!`] as a function of its own. Where formulas are assembly routines, it is one already.
macro_rules! fused_routine {
    ($backend:ty, $($rest:tt)*) => {
        if const { <$backend as $crate::backend::Arithmetic>::FUSES } {
            $crate::backend::fused!($backend, $($rest)*)
        } else {
            $crate::backend::routine!($backend, $crate::backend::fused!($backend, $($rest)*))
        }
    };
}
pub(crate) use fused_routine;

/// `fused_times!(B, P, "name", count, state, b, |state, b| body)` replaces `*state` by the body's
/// value, `count` times. The count is public, and `b` may be left out.
macro_rules! fused_times {
    ($backend:ty, $prime:ty, $name:literal, $count:expr, $a:expr, |$x:pat_param| $body:expr) => {
        fused_times!($backend, $prime, $name, $count, $a, &(), |$x, _| $body)
    };
    (
        $backend:ty, $prime:ty, $name:literal, $count:expr, $a:expr, $b:expr,
        |$x:pat_param, $y:pat_param| $body:expr
    ) => {
        <$backend as $crate::backend::Arithmetic>::repeat_formula::<$prime, _, _, _>(
            $crate::backend::formula!($name),
            $count,
            $a,
            $b,
            #[inline(always)]
            |$x, $y| $body,
        )
    };
}
pub(crate) use fused_times;

/// Names a formula to a backend. It is a type, so that the name is known at compile time.
pub trait Formula {
    /// Unique within a field.
    #[cfg_attr(not(any(fused, feature = "hazmat")), allow(dead_code))]
    const NAME: &'static str;
}

macro_rules! formula {
    ($name:literal) => {{
        struct Named;
        impl $crate::backend::Formula for Named {
            const NAME: &'static str = $name;
        }
        Named
    }};
}
pub(crate) use formula;
