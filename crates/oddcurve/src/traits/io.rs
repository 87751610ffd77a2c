//! `io::Write` on signers and verifiers, so that `io::copy` can feed them.

use std::io;

use crate::double_odd::{Group, Signer, Verifier};

macro_rules! writers {
    ($([$($generic:tt)*] $type:ty),*) => {$(
        /// Writing is `update`. It takes all the bytes, and never fails.
        impl<$($generic)*> io::Write for $type {
            #[inline(always)]
            fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
                self.update(piece);
                Ok(piece.len())
            }

            fn flush(&mut self) -> io::Result<()> {
                Ok(())
            }
        }
    )*};
}

writers! { [G: Group] Signer<'_, G>, [G: Group] Verifier<G> }

#[cfg(feature = "ed25519")]
writers! { [] crate::ed25519::Signer<'_>, [] crate::ed25519::Verifier }

#[cfg(feature = "ibs")]
writers! { [G: crate::ibs::Group] crate::ibs::Verifier<G> }
