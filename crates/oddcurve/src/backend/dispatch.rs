//! The one place where a backend is chosen.

/// The best backend that this build and this processor allow, with its token.
#[derive(Clone, Copy)]
pub enum Selected {
    Portable(super::Portable),
    #[cfg(adx)]
    Adx(super::x86::Adx),
}

impl Selected {
    #[inline]
    pub fn get() -> Self {
        #[cfg(adx)]
        if let Some(adx) = super::x86::Adx::detect() {
            return Self::Adx(adx);
        }
        Self::Portable(super::Portable)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable(_) if cfg!(words64) => "portable",
            Self::Portable(_) => "portable32",
            #[cfg(adx)]
            Self::Adx(_) => "adx",
        }
    }
}

/// Evaluates `dispatch!(|backend| ...)` with the token of the best [`Serial`](super::Serial)
/// backend. The expression is compiled once for each.
macro_rules! dispatch {
    (|$backend:ident| $body:expr) => {
        match $crate::backend::Selected::get() {
            $crate::backend::Selected::Portable($backend) => $body,
            #[cfg(adx)]
            $crate::backend::Selected::Adx($backend) => $body,
        }
    };
}
pub(crate) use dispatch;
