//! Sealed messages, one at a time.

use oddcurve_facade::seal::{OVERHEAD, Options};
use oddcurve_facade::{Code, Result};

use super::schemes::{oddcurve_opening_scheme, oddcurve_sealing_scheme};
use super::status::oddcurve_status;
use super::types::oddcurve_exchange_key;
use crate::boundary::{Raw, cleared, given, input, one, require, status_of, write_apart};
use crate::sealing::Sending;

/// What a sealed message is bound to. None of it is sent, and the message opens only if all of it is
/// the same. Start from all zeros, which gives the defaults, as does a NULL pointer.
#[repr(C)]
pub struct oddcurve_seal_options {
    /// The name of your protocol and its version.
    info: *const u8,
    /// The length of `info`.
    info_len: usize,
    /// Data that travels in the clear, such as a header. A sealer or an opener takes it with each
    /// frame, and refuses it here.
    aad: *const u8,
    /// The length of `aad`.
    aad_len: usize,
    /// The sender's key, of the same scheme. Then only its owner or the recipient can have sealed
    /// the message. With NULL, anyone can.
    sender: *const oddcurve_exchange_key,
    /// For later versions. It must be zeros.
    reserved: [usize; 4],
}

/// The recipient's side of oddcurve_seal_options.
#[repr(C)]
pub struct oddcurve_open_options {
    /// The name of your protocol and its version.
    info: *const u8,
    /// The length of `info`.
    info_len: usize,
    /// Data that travels in the clear, such as a header. A sealer or an opener takes it with each
    /// frame, and refuses it here.
    aad: *const u8,
    /// The length of `aad`.
    aad_len: usize,
    /// The sender's public key, or NULL if the message has no sender.
    sender: *const u8,
    /// ODDCURVE_KEY_SIZE, or 0 with NULL.
    sender_len: usize,
    /// For later versions. It must be zeros.
    reserved: [usize; 4],
}

/// The caller's options, or zeros.
unsafe fn or_zeros<T>(options: *const T) -> Result<T> {
    // SAFETY: the header's rules. Both kinds of options are pointers and integers.
    unsafe {
        if options.is_null() {
            Ok(core::mem::zeroed())
        } else {
            one(options).map(|_| options.read())
        }
    }
}

fn unused(reserved: [usize; 4]) -> Result {
    require(reserved == [0; 4], Code::InvalidArgument)
}

/// A sender's arguments. Without `random`, the operating system's generator is used.
pub unsafe fn sending<'a>(
    random: Option<Raw>,
    recipient: Raw,
    options: *const oddcurve_seal_options,
) -> Result<Sending<'a>> {
    // SAFETY: the header's rules.
    unsafe {
        let given = or_zeros(options)?;
        unused(given.reserved)?;
        let sender = (!given.sender.is_null()).then(|| one(given.sender)).transpose()?;
        Ok(Sending {
            random: random.map(|(start, len)| input(start, len)).transpose()?,
            recipient: input(recipient.0, recipient.1)?,
            options: Options {
                info: input(given.info, given.info_len)?,
                aad: input(given.aad, given.aad_len)?,
                sender,
            },
        })
    }
}

/// A recipient's options. A sender of no bytes is a key of the wrong length, and not the lack of one.
pub unsafe fn receiving<'a>(options: *const oddcurve_open_options) -> Result<Options<'a>> {
    // SAFETY: the header's rules.
    unsafe {
        let given = or_zeros(options)?;
        unused(given.reserved)?;
        let sender = input(given.sender, given.sender_len)?;
        Ok(Options {
            info: input(given.info, given.info_len)?,
            aad: input(given.aad, given.aad_len)?,
            sender: (!given.sender.is_null()).then_some(sender),
        })
    }
}

/// Where the bytes are, to compare with an output.
pub fn raw(bytes: &[u8]) -> Raw {
    (bytes.as_ptr(), bytes.len())
}

/// The byte strings in the options.
pub fn raw_options(options: Options<'_>) -> [Raw; 3] {
    [options.info, options.aad, options.sender.unwrap_or_default()].map(raw)
}

/// [`write_apart`], for a plaintext whose length `body` gives.
pub unsafe fn write_plaintext(
    (plaintext, capacity, len): (*mut u8, usize, *mut usize),
    inputs: &[Raw],
    body: impl FnOnce(&mut [u8]) -> Result<usize>,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        let len = cleared(len, 1);
        status_of(write_apart((plaintext, capacity), inputs, |room| {
            let len = &mut len?[0];
            body(room).map(|filled| *len = filled)
        }))
    }
}

unsafe fn seal(
    sealed: (*mut u8, usize),
    scheme: oddcurve_sealing_scheme,
    sending: Result<Sending<'_>>,
    plaintext: Raw,
) -> oddcurve_status {
    let [random, recipient, info, aad] = match &sending {
        Ok(s) => [s.random.unwrap_or_default(), s.recipient, s.options.info, s.options.aad],
        Err(_) => Default::default(),
    }
    .map(raw);
    // SAFETY: the header's rules.
    status_of(unsafe {
        write_apart(sealed, &[plaintext, random, recipient, info, aad], |sealed| {
            let (scheme, plaintext) = (given(scheme)?, input(plaintext.0, plaintext.1)?);
            require(sealed.len() == plaintext.len() + OVERHEAD, Code::Length)?;
            (scheme.seal)(&sending?, plaintext, sealed).map(drop)
        })
    })
}

/// Encrypts a message that only the recipient's private key opens, by RFC 9180 (HPKE). Over X25519
/// it is a standard suite. Those over jq255e and jq255s are unregistered, and have had no outside
/// review.
///
/// @param sealed         Receives the sealed message.
/// @param sealed_len     `plaintext_len` plus ODDCURVE_SEAL_OVERHEAD.
/// @param scheme         Such as oddcurve_jq255e_sealing.
/// @param recipient      The recipient's public key.
/// @param recipient_len  ODDCURVE_KEY_SIZE.
/// @param plaintext      The message.
/// @param plaintext_len  Its length.
/// @param options        The options, or NULL.
/// @return ODDCURVE_ERROR_NO_RANDOMNESS on a microcontroller.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_seal(
    sealed: *mut u8,
    sealed_len: usize,
    scheme: oddcurve_sealing_scheme,
    recipient: *const u8,
    recipient_len: usize,
    plaintext: *const u8,
    plaintext_len: usize,
    options: *const oddcurve_seal_options,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        seal(
            (sealed, sealed_len),
            scheme,
            sending(None, (recipient, recipient_len), options),
            (plaintext, plaintext_len),
        )
    }
}

/// oddcurve_seal, with the caller's randomness.
///
/// @param sealed         Receives the sealed message.
/// @param sealed_len     `plaintext_len` plus ODDCURVE_SEAL_OVERHEAD.
/// @param scheme         Such as oddcurve_jq255e_sealing.
/// @param random         Secret, uniformly random bytes, new for each call. Two calls that share
///                       them reveal their plaintexts.
/// @param random_len     ODDCURVE_RANDOM_SIZE.
/// @param recipient      The recipient's public key.
/// @param recipient_len  ODDCURVE_KEY_SIZE.
/// @param plaintext      The message.
/// @param plaintext_len  Its length.
/// @param options        The options, or NULL.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_seal_from_random(
    sealed: *mut u8,
    sealed_len: usize,
    scheme: oddcurve_sealing_scheme,
    random: *const u8,
    random_len: usize,
    recipient: *const u8,
    recipient_len: usize,
    plaintext: *const u8,
    plaintext_len: usize,
    options: *const oddcurve_seal_options,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        let sending = sending(Some((random, random_len)), (recipient, recipient_len), options);
        seal((sealed, sealed_len), scheme, sending, (plaintext, plaintext_len))
    }
}

/// Opens a sealed message. It opens as often as it is sent: refusing a replay is up to the caller.
///
/// @param plaintext      Receives the plaintext, and zeros after it.
/// @param capacity       The room there: at least `sealed_len` less ODDCURVE_SEAL_OVERHEAD.
/// @param plaintext_len  Receives its length.
/// @param scheme         Such as oddcurve_jq255e_opening.
/// @param key            The recipient's key, of that scheme.
/// @param sealed         The sealed message.
/// @param sealed_len     Its length.
/// @param options        The options, or NULL.
/// @return ODDCURVE_ERROR_CANNOT_OPEN, whatever is wrong with the message.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_open(
    plaintext: *mut u8,
    capacity: usize,
    plaintext_len: *mut usize,
    scheme: oddcurve_opening_scheme,
    key: *const oddcurve_exchange_key,
    sealed: *const u8,
    sealed_len: usize,
    options: *const oddcurve_open_options,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        let options = receiving(options);
        let [info, aad, sender] = raw_options(options.unwrap_or_default());
        let inputs = [(sealed, sealed_len), info, aad, sender];
        write_plaintext((plaintext, capacity, plaintext_len), &inputs, |room| {
            (given(scheme)?.open)(one(key)?, input(sealed, sealed_len)?, options?, room)
        })
    }
}
