//! Message modes, and the other choices in signing and verifying.

use core::ffi::c_char;

use oddcurve_facade::{Code, Mode, Options, Result, Rules};

use crate::boundary::{input, one, require};

/// How to sign or verify. Start from all zeros, which gives the defaults, as does a NULL pointer.
/// But with NULL, an Ed25519 key verifies under the rules that decoded it.
///
/// A signature verifies only in the mode in which it was made. An option that the scheme or the
/// mode does not have gives ODDCURVE_ERROR_UNSUPPORTED.
#[repr(C)]
pub struct oddcurve_options {
    /// One of the ODDCURVE_MODE_ values.
    mode: u32,
    /// One of the ODDCURVE_RULES_ values, for Ed25519. Signing does not use it.
    rules: u32,
    /// For ODDCURVE_MODE_DIGEST_NAMED: in jq255 a name in lower-case letters and digits, in do255
    /// an object identifier in dotted decimal.
    hash_name: *const c_char,
    /// The length of `hash_name`, without a terminator.
    hash_name_len: usize,
    /// For the ODDCURVE_MODE_ED25519 modes.
    context: *const u8,
    /// The length of `context`.
    context_len: usize,
    /// Bytes to mix into the nonce, except in Ed25519. They need be neither secret nor random.
    /// Fresh ones make each signature different, which hinders fault attacks. Verification does not
    /// use them.
    seed: *const u8,
    /// The length of `seed`.
    seed_len: usize,
    /// For later versions. It must be zeros.
    reserved: [usize; 8],
}

/// The caller's options, or the defaults. Whether a scheme has them is for its calls to say.
pub unsafe fn read_options(options: *const oddcurve_options) -> Result<Options<'static>> {
    // SAFETY: the header's rules.
    unsafe { read_options_or(options, Rules::Strict) }
}

/// [`read_options`], with these rules if there are no options.
pub unsafe fn read_options_or(
    options: *const oddcurve_options,
    rules: Rules,
) -> Result<Options<'static>> {
    if options.is_null() {
        return Ok(Options { rules, ..Options::default() });
    }
    // SAFETY: the header's rules.
    let (given, hash_name, context, seed) = unsafe {
        let given = one(options)?;
        (
            given,
            input(given.hash_name.cast::<u8>(), given.hash_name_len)?,
            input(given.context, given.context_len)?,
            input(given.seed, given.seed_len)?,
        )
    };
    require(given.reserved.iter().all(|&word| word == 0), Code::InvalidArgument)?;
    let rules = Rules::numbered(given.rules)?;
    Ok(Options { mode: Mode::numbered(given.mode, ascii(hash_name)?, context)?, rules, seed })
}

/// Checking for UTF-8 instead would cost every firmware some flash.
fn ascii(name: &[u8]) -> Result<&str> {
    require(name.iter().all(u8::is_ascii), Code::InvalidHashName)?;
    // SAFETY: ASCII is UTF-8.
    Ok(unsafe { str::from_utf8_unchecked(name) })
}
