//! Deliberate leaks, which show that the checks can fail.

use std::hint::black_box;

use oddcurve::Error;
use oddcurve::jq255e::SigningKey;
use oddcurve_operations::{Scheme, Secret, operations};

/// A scheme of operations on `$byte`, which is secret.
macro_rules! plant {
    ($byte:ident; $($name:literal $(if $feature:tt)? => $call:expr;)*) => {
        Scheme {
            name: "planted",
            on_secrets: |secret, check| {
                let $byte = key_byte(secret)?;
                $(if true $(&& is_x86_feature_detected!($feature))? {
                    operations! { check; $name => $call; }
                })*
                Ok(())
            },
            on_public_data: None,
        }
    };
}

#[cfg(target_arch = "aarch64")]
mod aarch64;
#[cfg(target_arch = "aarch64")]
pub use aarch64::IN_TRACES;
#[cfg(target_arch = "x86_64")]
mod x86_64;
#[cfg(target_arch = "x86_64")]
pub use x86_64::{IN_TIME, IN_TRACES};

/// A byte that has been through the library, which must not have declassified it.
fn key_byte(secret: &Secret) -> Result<u64, Error> {
    let mut bytes = [1; 32];
    bytes[0] = secret.0[0];
    Ok(SigningKey::from_bytes(&bytes)?.to_bytes()[0].into())
}

/// A table that any byte can index.
static TABLE: [u64; 256] = [1; 256];

/// The leaks for Valgrind, which needs no particular instructions.
pub const IN_FLOW: Scheme = plant! { byte;
    "branch" => (0..byte % 4).for_each(|_| black_box(()));
    "address" => black_box(&TABLE)[usize::from(byte as u8)];
};
