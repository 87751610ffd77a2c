//! The keys that have sealed messages, and the calls that each one's module gets.

use super::{Opener, Options};
use crate::{Error, SharedSecret};

/// The `ExchangeKey` of `x25519`, `jq255e` or `jq255s`. It cannot be implemented outside this crate.
pub trait Key: Kem {}

/// What DHKEM needs of a group.
#[doc(hidden)]
pub trait Kem: Sized + Sync {
    const KEM_ID: [u8; 2];

    fn ephemeral(random: &[u8; 32]) -> Result<Self, Error>;
    fn public(&self) -> [u8; 32];
    fn agree(&self, peer: &[u8; 32]) -> Result<SharedSecret, Error>;
    fn agree_each<'p>(
        &self,
        peers: impl Iterator<Item = &'p [u8; 32]>,
    ) -> impl Iterator<Item = Result<SharedSecret, Error>>;
}

macro_rules! keys {
    ($($(#[$condition:meta])* $module:ident $kem_id:literal)*) => {$(
        $(#[$condition])*
        impl Key for crate::$module::ExchangeKey {}

        $(#[$condition])*
        impl Kem for crate::$module::ExchangeKey {
            const KEM_ID: [u8; 2] = u16::to_be_bytes($kem_id);

            #[inline(always)]
            fn ephemeral(random: &[u8; 32]) -> Result<Self, Error> {
                Self::from_random_bytes(random)
            }

            #[inline(always)]
            fn public(&self) -> [u8; 32] {
                self.public_key()
            }

            #[inline(always)]
            fn agree(&self, peer: &[u8; 32]) -> Result<SharedSecret, Error> {
                self.exchange(peer)
            }

            #[inline(always)]
            fn agree_each<'p>(
                &self,
                peers: impl Iterator<Item = &'p [u8; 32]>,
            ) -> impl Iterator<Item = Result<SharedSecret, Error>> {
                crate::$module::batch::exchange(self, peers)
            }
        }

        $(#[$condition])*
        impl crate::$module::ExchangeKey {
            /// [`seal::open`](crate::seal::open) with this key.
            ///
            /// # Errors
            ///
            /// Those of that function.
            #[inline(always)]
            pub fn open<'b>(
                &self,
                sealed: &[u8],
                options: Options<'_>,
                buffer: &'b mut [u8],
            ) -> Result<&'b [u8], Error> {
                super::open(self, sealed, options, buffer)
            }

            /// [`seal::opener`](crate::seal::opener) with this key.
            ///
            /// # Errors
            ///
            /// Those of that function.
            #[inline(always)]
            pub fn opener(
                &self,
                enc: &[u8],
                info: &[u8],
                sender: Option<&[u8]>,
            ) -> Result<Opener, Error> {
                super::opener(self, enc, info, sender)
            }
        }
    )*};
}

keys! {
    #[cfg(feature = "x25519")]
    x25519 0x0020
    jq255e 0x6a65
    jq255s 0x6a73
}

/// Defines the sender's calls for a module's `ExchangeKey`. Without a sender, no argument would
/// tell the generic calls which group is meant.
macro_rules! calls {
    () => {
        $crate::protocol::seal::calls! {
            #[cfg(os_random)]
            seal<'b>(
                recipient: &[u8], plaintext: &[u8], options: $crate::seal::Options<'_, ExchangeKey>,
                buffer: &'b mut [u8]
            ) -> &'b [u8];
            seal_with_random_bytes<'b>(
                random: &[u8; 32], recipient: &[u8], plaintext: &[u8],
                options: $crate::seal::Options<'_, ExchangeKey>, buffer: &'b mut [u8]
            ) -> &'b [u8];
            #[cfg(os_random)]
            sealer(recipient: &[u8], info: &[u8], sender: Option<&ExchangeKey>) -> $crate::seal::Sealer;
            sealer_with_random_bytes(
                random: &[u8; 32], recipient: &[u8], info: &[u8], sender: Option<&ExchangeKey>
            ) -> $crate::seal::Sealer;
        }
    };
    ($($(#[$condition:meta])* $name:ident $(<$life:lifetime>)? ($($argument:ident: $type:ty),*) -> $output:ty;)+) => {$(
        #[doc = concat!("[`seal::", stringify!($name), "`](crate::seal::", stringify!($name), ") in this group.")]
        ///
        /// # Errors
        ///
        /// Those of that function.
        $(#[$condition])*
        #[inline(always)]
        pub fn $name $(<$life>)? ($($argument: $type),*) -> Result<$output, $crate::Error> {
            $crate::seal::$name($($argument),*)
        }
    )*};
}
pub(crate) use calls;

/// Adds the batch calls to a `batch` module.
macro_rules! batch_calls {
    () => {
        pub use $crate::seal::batch::open;
        #[cfg(feature = "rayon")]
        pub use $crate::seal::batch::par_open;
    };
}
pub(crate) use batch_calls;
