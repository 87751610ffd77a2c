//! The one declaration of a batch call.

/// Declares batch calls, each with its twin on all cores. Their type parameters come first.
///
/// ```text
/// fn call, par_call<'a>(shared: Type; items: Item) -> Output, DEPTH
/// { step } else |item| { single }
/// and call_all, par_call_all
/// ```
///
/// In the step, `items` is a slice of one chunk. `single` is the single call on a reference to one
/// item. Where the twin takes another type, it follows after `|`. `DEPTH` is the guard's, or
/// `LONG` for public items in long chunks. `and` adds calls that give one verdict for all.
macro_rules! batch_calls {
    ($generic:tt $(
        $(#[$meta:meta])*
        fn $name:ident, $twin:ident $(<$life:lifetime>)? ($($arguments:tt)*)
            -> $output:ty, $depth:tt $step:block else |$one:pat_param| $single:block
        $(and $all:ident, $all_twin:ident)?
    )*) => {$(
        $crate::batch::batch_calls! {
            @each $generic [$($life)?] $(#[$meta])* $name, $twin($($arguments)*) -> $output,
            $depth, $step |$one| $single
        }
        $crate::batch::batch_calls! {
            @all $generic [$($life)?] $name, $twin($($arguments)*) $($all, $all_twin)?
        }
    )*};
    (
        @each [$($generic:tt)*] [$($life:lifetime)?] $(#[$meta:meta])* $name:ident, $twin:ident(
            $($shared:ident: $type:ty $(| $twin_type:ty)?),*; $items:ident: $item:ty $(| $twin_item:ty)?
        ) -> $output:ty, $depth:tt, $step:block |$one:pat_param| $single:block
    ) => {
        $(#[$meta])*
        #[inline(always)]
        pub fn $name<$($life,)? $($generic)*>(
            $($shared: $type,)*
            $items: impl IntoIterator<Item = $item>,
        ) -> impl Iterator<Item = $output> {
            $crate::batch::batch_calls!(@run $depth each($items.into_iter(), move |$items| $step, #[inline(always)] move |$one| $single))
        }

        #[doc = concat!("[`", stringify!($name), "`] on all cores.")]
        #[cfg(feature = "rayon")]
        #[must_use]
        #[inline]
        #[allow(clippy::extra_unused_lifetimes, clippy::needless_lifetimes)]
        pub fn $twin<$($life,)? $($generic)*>(
            $($shared: $crate::batch::batch_calls!(@last $type $(, $twin_type)?),)*
            $items: &[$crate::batch::batch_calls!(@last $item $(, $twin_item)?)],
        ) -> alloc::vec::Vec<$output> {
            $crate::batch::batch_calls!(@run $depth par_each($items, |$items| $step, |$one| $single))
        }
    };
    (@all $generic:tt $life:tt $name:ident, $twin:ident $arguments:tt) => {};
    (
        @all [$($generic:tt)*] [$($life:lifetime)?] $name:ident, $twin:ident(
            $($shared:ident: $type:ty),*; $items:ident: $item:ty
        ) $all:ident, $all_twin:ident
    ) => {
        #[doc = concat!("[`", stringify!($name), "`] for all items at once.")]
        ///
        /// # Errors
        ///
        /// The first item that fails, and why.
        pub fn $all<$($life,)? $($generic)*>(
            $($shared: $type,)*
            $items: impl IntoIterator<Item = $item>,
        ) -> Result<(), $crate::BatchError> {
            $crate::batch::first_failure($name($($shared,)* $items))
        }

        #[doc = concat!("[`", stringify!($all), "`] on all cores.")]
        ///
        /// # Errors
        ///
        /// The first item that fails, and why.
        #[cfg(feature = "rayon")]
        #[inline]
        pub fn $all_twin<$($life,)? $($generic)*>(
            $($shared: $type,)*
            $items: &[$item],
        ) -> Result<(), $crate::BatchError> {
            $crate::batch::first_failure($twin($($shared,)* $items).into_iter())
        }
    };
    (@run LONG $each:ident($($arguments:tt)*)) => { $crate::batch::long::$each($($arguments)*) };
    (@run $depth:ident $each:ident($($arguments:tt)*)) => {
        $crate::batch::short::$each($crate::profile::depth::$depth, $($arguments)*)
    };
    (@last $type:ty) => { $type };
    (@last $first:ty, $type:ty) => { $type };
}
pub(crate) use batch_calls;
