//! The one place where a machine is chosen. `safety.rs` explains the shape of it.

#[cfg(adx)]
use super::x86_64;

/// A place in the code that uses a machine's type only if it was given a value of it.
///
/// # Safety
///
/// Only [`dispatch!`] may implement this.
#[cfg(any(adx, neon))]
pub unsafe trait Site {}

macro_rules! detectors {
    ($($name:ident $machine:ty),*) => {$(
        #[cfg($name)]
        #[inline(always)]
        #[allow(clippy::extra_unused_type_parameters, reason = "it keeps other callers out")]
        pub fn $name<S: Site>() -> Option<$machine> {
            <$machine>::detect()
        }
    )*};
}
detectors!(ifma x86_64::Ifma, avx2 x86_64::Avx2, adx x86_64::Adx, neon super::aarch64::Neon);

/// The machine that every processor of the target can run.
#[cfg(not(any(ifma_model, aarch64, wasm32)))]
pub const BASE: super::Portable = super::Portable;
#[cfg(aarch64)]
pub const BASE: super::aarch64::Aarch64 = super::aarch64::AARCH64;
#[cfg(wasm32)]
pub const BASE: super::wasm32::Wasm32 = super::wasm32::Wasm32;
#[cfg(ifma_model)]
pub const BASE: super::lanes::mul52::Simulator = super::lanes::mul52::Simulator;

/// `dispatch!(|machine| expression)` evaluates the expression with the best
/// [`Machine`](super::Machine) that this build and this processor allow.
///
/// The expression is compiled once for each machine, so it should only call generic functions.
macro_rules! dispatch {
    (|$machine:ident| $body:expr) => {
        // The machines that need detection, best first. Each is built under the `cfg` of its name.
        dispatch!(@among [ifma "ifma", avx2 "avx2", adx "adx", neon "neon"] $machine, $body)
    };
    (@among [$($detector:ident $name:literal),*] $machine:ident, $body:expr) => {{
        #[allow(unused_labels)]
        'chosen: {
            $(
                #[cfg(all($detector, any(not(only), only = $name)))]
                if let Some($machine) = {
                    struct Here;
                    // SAFETY: this is `dispatch!`.
                    #[allow(unsafe_code)]
                    unsafe impl $crate::backend::dispatch::Site for Here {}
                    $crate::backend::dispatch::$detector::<Here>()
                } {
                    let result = $body;
                    break 'chosen result;
                }
            )*
            #[cfg(only)]
            $crate::backend::halt();
            #[cfg(not(only))]
            {
                let $machine = $crate::backend::dispatch::BASE;
                $body
            }
        }
    }};
}
pub(crate) use dispatch;
