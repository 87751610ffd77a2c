//! Ed25519 without a scheme's table, which would keep the code of all its calls.

use oddcurve::ed25519::{Signature, VerifyingKey};

use super::status::oddcurve_status;
use crate::boundary::{array, input, report};

/// Verifies a plain Ed25519 signature by the default rules, in less flash than oddcurve_verify.
/// It handles only public data, and does not take constant time.
///
/// @param key            The signer's public key.
/// @param key_len        ODDCURVE_KEY_SIZE.
/// @param data           The message.
/// @param data_len       Its length.
/// @param signature      The signature.
/// @param signature_len  ODDCURVE_ED25519_SIGNATURE_SIZE.
/// @return ODDCURVE_OK only if the signature is valid.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_ed25519_verify(
    key: *const u8,
    key_len: usize,
    data: *const u8,
    data_len: usize,
    signature: *const u8,
    signature_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        report(|| {
            let key = VerifyingKey::from_bytes(array::<32>(key, key_len)?)?;
            let signature = Signature::from_bytes(array::<64>(signature, signature_len)?)?;
            Ok(key.verify(input(data, data_len)?, &signature)?)
        })
    }
}
