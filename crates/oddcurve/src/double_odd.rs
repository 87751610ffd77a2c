//! The types behind [`jq255e`](crate::jq255e), [`jq255s`](crate::jq255s), `do255e` and `do255s`,
//! generic over the group, for code that serves more than one.
//!
//! ```
//! use oddcurve::double_odd::{Group, Jq255s, SigningKey};
//!
//! fn public_key<G: Group>(secret: &[u8]) -> Result<[u8; 32], oddcurve::Error> {
//!     Ok(SigningKey::<G>::from_bytes(secret)?.verifying_key().to_bytes())
//! }
//!
//! assert!(public_key::<Jq255s>(&[1; 32]).is_ok());
//! ```

#[cfg(feature = "do255")]
pub use crate::group::double_odd::{Do255e, Do255s};
pub use crate::group::double_odd::{Jq255e, Jq255s};
pub use crate::group::{Element, Scalar};
#[cfg(feature = "do255")]
pub use crate::protocol::double_odd::Do255;
#[cfg(feature = "alloc")]
pub use crate::protocol::double_odd::PreparedKey;
pub use crate::protocol::double_odd::{
    ExchangeKey, Group, HashName, Jq255, Message, Signature, Signer, SigningKey, Suite, Verifier,
    VerifyingKey,
};

/// The calls of [`jq255e::batch`](crate::jq255e::batch), for any group.
pub mod batch {
    crate::protocol::double_odd::batch::calls!([G: Group], G);
}

/// Defines the module that names the generic types for one group, and holds any further items.
macro_rules! group_module {
    (
        $(#[$doc:meta])* $module:ident, $group:ident, $suite:ident
        $(, sealed if $seal:literal)? $(; $($more:item)*)?
    ) => {
        $(#[$doc])*
        ///
        /// ```
        #[doc = concat!("use oddcurve::", stringify!($module), "::{ExchangeKey, Signature, SigningKey, VerifyingKey};")]
        ///
        /// let key = SigningKey::from_random_bytes(&[7; 32])?; // or SigningKey::generate()?
        /// let (public, signature) = (key.verifying_key().to_bytes(), key.sign(b"firmware").to_bytes());
        /// VerifyingKey::from_bytes(&public)?.verify(b"firmware", &Signature::from_bytes(&signature)?)?;
        ///
        /// let alice = ExchangeKey::from_random_bytes(&[1; 32])?;
        /// let bob = ExchangeKey::from_random_bytes(&[2; 32])?;
        /// let secret = alice.exchange(&bob.public_key())?;
        /// assert_eq!(secret.as_bytes(), bob.exchange(&alice.public_key())?.as_bytes());
        /// # Ok::<(), oddcurve::Error>(())
        /// ```
        pub mod $module {
            use crate::double_odd::{self, $group, $suite};

            pub use crate::SharedSecret;

            /// An element of the group.
            pub type Element = double_odd::Element<$group>;
            /// An integer modulo the group's order.
            pub type Scalar = double_odd::Scalar<$group>;
            /// A private key for signing.
            pub type SigningKey = double_odd::SigningKey<$group>;
            /// A public key for verifying signatures.
            pub type VerifyingKey = double_odd::VerifyingKey<$group>;
            /// A public key with tables that make verification several times faster.
            #[cfg(feature = "alloc")]
            pub type PreparedKey = double_odd::PreparedKey<$group>;
            /// A well-formed signature.
            pub type Signature = double_odd::Signature<$group>;
            /// Signs a message that comes in pieces.
            pub type Signer<'k> = double_odd::Signer<'k, $group>;
            /// Verifies a message that comes in pieces.
            pub type Verifier = double_odd::Verifier<$group>;
            /// A private key for key exchange.
            pub type ExchangeKey = double_odd::ExchangeKey<$group>;
            /// What is signed or hashed: data, and the mode in which to read it.
            pub type Message<'a> = double_odd::Message<'a, $suite>;
            /// The name of the hash function that made a digest.
            pub type HashName<'a> = double_odd::HashName<'a, $suite>;

            #[doc = include_str!("protocol/double_odd/batch.md")]
            pub mod batch {
                crate::protocol::double_odd::batch::calls!([], crate::double_odd::$group);
                $(#[cfg(feature = $seal)] crate::protocol::seal::batch_calls!();)?
            }

            $(#[cfg(feature = $seal)] crate::protocol::seal::calls!();)?

            $($($more)*)?
        }
    };
}
pub(crate) use group_module;
