//! Control over what becomes a function, and over what stays on the stack.

/// Wraps the body of a generic function in [`Arithmetic::routine`](super::Arithmetic::routine).
///
/// Field operations are always inlined, so this decides what becomes a function in the binary.
/// Vector instructions can only be inlined inside it.
macro_rules! routine {
    ($backend:ty, $body:expr) => {
        <$backend as $crate::backend::Arithmetic>::routine(
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use routine;

/// Evaluates an expression in a stack frame of its own where RAM is scarce, so that its temporaries
/// are gone before the caller's next, deeper call. Elsewhere it changes nothing.
macro_rules! apart {
    ($body:expr) => {{
        #[cfg(tiny)]
        let value = $crate::backend::frames::in_own_frame(|| $body);
        #[cfg(not(tiny))]
        let value = $body;
        value
    }};
}
pub(crate) use apart;

/// `place = value`, for a point whose old value is not needed. On a microcontroller it spares a copy.
macro_rules! overwrite {
    ($place:expr, $value:expr) => {{
        #[cfg(all(fused, exact_guard))]
        $crate::backend::fused::assembly::overwrite(&mut $place, || $value);
        #[cfg(not(all(fused, exact_guard)))]
        {
            $place = $value;
        }
    }};
}
pub(crate) use overwrite;

/// [`apart`] in every profile.
#[inline(never)]
pub fn in_own_frame<R>(body: impl FnOnce() -> R) -> R {
    body()
}

/// `core::array::from_fn`, in a form that is always inlined, and that costs nothing for one lane when
/// optimising for size.
#[inline(always)]
pub fn per_lane<T: Copy, const N: usize>(mut item: impl FnMut(usize) -> T) -> [T; N] {
    let first = item(0);
    if N == 1 {
        // SAFETY: an array of one item is laid out as that item.
        return unsafe { (&raw const first).cast::<[T; N]>().read() };
    }
    let mut items = [first; N];
    for (lane, slot) in items.iter_mut().enumerate().skip(1) {
        *slot = item(lane);
    }
    items
}
