//! The one place where a backend is chosen.

#[cfg(ifma)]
type Vectors = super::x86::avx512::Avx512;
#[cfg(ifma_model)]
type Vectors = super::ifma::Model<8>;

/// The best backend that this build and this processor allow, with its token.
#[derive(Clone, Copy)]
pub enum Selected {
    Portable(super::Portable),
    #[cfg(adx)]
    Adx(super::x86::Adx),
}

impl Selected {
    /// The backend for work on one value at a time.
    #[inline]
    pub fn serial() -> Self {
        #[cfg(adx)]
        if let Some(adx) = super::x86::Adx::detect() {
            return Self::Adx(adx);
        }
        Self::Portable(super::Portable)
    }

    /// The backend with eight lanes, if there is one.
    #[cfg(parallel)]
    #[inline]
    pub fn parallel() -> Option<super::ifma::Ifma<Vectors>> {
        Vectors::detect()
    }

    /// The backend with four lanes on AVX2, if there is one.
    #[cfg(adx)]
    #[inline]
    pub fn avx2() -> Option<super::avx2::Avx2> {
        super::avx2::Avx2::detect()
    }

    pub fn name() -> &'static str {
        #[cfg(parallel)]
        if Self::parallel().is_some() {
            return if cfg!(ifma_model) { "ifma-model" } else { "ifma" };
        }
        match Self::serial() {
            Self::Portable(_) if cfg!(cortex_m0) => "cortex-m0",
            Self::Portable(_) if cfg!(cortex_m4) => "cortex-m4",
            Self::Portable(_) if cfg!(words64) => "portable",
            Self::Portable(_) => "portable32",
            #[cfg(adx)]
            Self::Adx(_) => "adx",
        }
    }
}

/// Evaluates an expression with the token of the best backend. It is compiled once for each.
///
/// - `dispatch!(|serial| ...)` offers only [`Serial`](super::Serial) backends.
/// - `dispatch!(|serial| ..., |parallel| ...)` prefers the second expression, with eight lanes.
/// - `dispatch!(any |lanes| ...)` uses one expression for both.
/// - `dispatch!(avx2 |lanes| ...)` is the same with four lanes in place of one. Only long runs of
///   products gain from those.
/// - `dispatch!(roots |lanes| ...)` is like `avx2`, with sixteen lanes in place of eight.
macro_rules! dispatch {
    (|$serial:ident| $body:expr) => {
        match $crate::backend::Selected::serial() {
            $crate::backend::Selected::Portable($serial) => $body,
            #[cfg(adx)]
            $crate::backend::Selected::Adx($serial) => $body,
        }
    };
    (|$serial:ident| $serial_body:expr, |$parallel:ident| $parallel_body:expr $(,)?) => {
        dispatch!(@if cfg(parallel), parallel => |$parallel| $parallel_body,
            dispatch!(|$serial| $serial_body))
    };
    (any |$lanes:ident| $body:expr) => {
        dispatch!(|$lanes| $body, |$lanes| $body)
    };
    (avx2 |$lanes:ident| $body:expr) => {
        dispatch!(@if cfg(parallel), parallel => |$lanes| $body, dispatch!(@narrow |$lanes| $body))
    };
    (roots |$lanes:ident| $body:expr) => {
        dispatch!(@if cfg(parallel), parallel => |parallel| {
            let $lanes = $crate::backend::Twice(parallel);
            $body
        }, dispatch!(@narrow |$lanes| $body))
    };
    (@narrow |$lanes:ident| $body:expr) => {
        dispatch!(@if cfg(adx), avx2 => |$lanes| $body, dispatch!(|$lanes| $body))
    };
    (@if cfg($built:ident), $detect:ident => |$token:ident| $body:expr, $otherwise:expr) => {{
        #[cfg($built)]
        let result = match $crate::backend::Selected::$detect() {
            Some($token) => $body,
            None => $otherwise,
        };
        #[cfg(not($built))]
        let result = $otherwise;
        result
    }};
}
pub(crate) use dispatch;
