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
/// - `dispatch!(roots |lanes| ...)` is the same with sixteen lanes in place of eight.
macro_rules! dispatch {
    (|$serial:ident| $body:expr) => {
        match $crate::backend::Selected::serial() {
            $crate::backend::Selected::Portable($serial) => $body,
            #[cfg(adx)]
            $crate::backend::Selected::Adx($serial) => $body,
        }
    };
    (|$serial:ident| $serial_body:expr, |$parallel:ident| $parallel_body:expr $(,)?) => {{
        #[cfg(parallel)]
        let result = match $crate::backend::Selected::parallel() {
            Some($parallel) => $parallel_body,
            None => dispatch!(|$serial| $serial_body),
        };
        #[cfg(not(parallel))]
        let result = dispatch!(|$serial| $serial_body);
        result
    }};
    (roots |$lanes:ident| $body:expr) => {
        dispatch!(|$lanes| $body, |parallel| {
            let $lanes = $crate::backend::Twice(parallel);
            $body
        })
    };
    (any |$lanes:ident| $body:expr) => {
        dispatch!(|$lanes| $body, |$lanes| $body)
    };
}
pub(crate) use dispatch;
