//! Many sealed frames after one exchange, and secrets derived from it.

use oddcurve_facade::seal::TAG_SIZE;
use oddcurve_facade::{Bytes, Code, Result};

use super::constants::ODDCURVE_OK;
use super::schemes::{oddcurve_opening_scheme, oddcurve_sealing_scheme};
use super::seal::*;
use super::status::oddcurve_status;
use super::types::*;
use crate::boundary::{
    answer, cleared, deliver, given, input, one, require, status_of, write_apart,
};
use crate::opaque::{fill, get, get_mut, wipe};
use crate::sealing::Sending;

unsafe fn start(
    sealer: *mut oddcurve_sealer,
    (enc, enc_len): (*mut u8, usize),
    scheme: oddcurve_sealing_scheme,
    sending: Result<Sending<'_>>,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        let status = deliver(enc, enc_len, || {
            let (sealer, sending) = (&mut cleared(sealer, 1)?[0], sending?);
            require(sending.options.aad.is_empty(), Code::Unsupported)?;
            Ok(Bytes::new(&(given(scheme)?.start)(sealer, &sending)?))
        });
        if status != ODDCURVE_OK {
            wipe(sealer);
        }
        status
    }
}

/// Starts a run of frames for one recipient. Each frame then costs ODDCURVE_TAG_SIZE bytes, and no
/// curve arithmetic.
///
/// @param sealer         Receives the sealer.
/// @param enc            Receives what the recipient needs for its opener. It is public.
/// @param enc_len        ODDCURVE_ENC_SIZE.
/// @param scheme         Such as oddcurve_jq255e_sealing.
/// @param recipient      The recipient's public key.
/// @param recipient_len  ODDCURVE_KEY_SIZE.
/// @param options        The options, or NULL.
/// @return ODDCURVE_ERROR_NO_RANDOMNESS on a microcontroller.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_sealer_start(
    sealer: *mut oddcurve_sealer,
    enc: *mut u8,
    enc_len: usize,
    scheme: oddcurve_sealing_scheme,
    recipient: *const u8,
    recipient_len: usize,
    options: *const oddcurve_seal_options,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        start(sealer, (enc, enc_len), scheme, sending(None, (recipient, recipient_len), options))
    }
}

/// oddcurve_sealer_start, with the caller's randomness.
///
/// @param sealer         Receives the sealer.
/// @param enc            Receives what the recipient needs for its opener. It is public.
/// @param enc_len        ODDCURVE_ENC_SIZE.
/// @param scheme         Such as oddcurve_jq255e_sealing.
/// @param random         Secret, uniformly random bytes, new for each call. Two calls that share
///                       them reveal their plaintexts.
/// @param random_len     ODDCURVE_RANDOM_SIZE.
/// @param recipient      The recipient's public key.
/// @param recipient_len  ODDCURVE_KEY_SIZE.
/// @param options        The options, or NULL.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_sealer_start_from_random(
    sealer: *mut oddcurve_sealer,
    enc: *mut u8,
    enc_len: usize,
    scheme: oddcurve_sealing_scheme,
    random: *const u8,
    random_len: usize,
    recipient: *const u8,
    recipient_len: usize,
    options: *const oddcurve_seal_options,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        let sending = sending(Some((random, random_len)), (recipient, recipient_len), options);
        start(sealer, (enc, enc_len), scheme, sending)
    }
}

/// Seals the next frame. A failure uses up no number.
///
/// @param frame          Receives the frame.
/// @param frame_len      `plaintext_len` plus ODDCURVE_TAG_SIZE.
/// @param sealer         The sealer.
/// @param plaintext      The frame's contents.
/// @param plaintext_len  Its length.
/// @param aad            Data of this frame that travels in the clear, such as a header.
/// @param aad_len        Its length.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_sealer_seal(
    frame: *mut u8,
    frame_len: usize,
    sealer: *mut oddcurve_sealer,
    plaintext: *const u8,
    plaintext_len: usize,
    aad: *const u8,
    aad_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        status_of(write_apart(
            (frame, frame_len),
            &[(plaintext, plaintext_len), (aad, aad_len)],
            |frame| {
                let (plaintext, aad) = (input(plaintext, plaintext_len)?, input(aad, aad_len)?);
                require(frame.len() == plaintext.len() + TAG_SIZE, Code::Length)?;
                get_mut(sealer)?.check_mut(sealer)?.seal(plaintext, aad, frame)?;
                Ok(())
            },
        ))
    }
}

/// Tells the number of the frame that will be sealed next, from 0.
///
/// @param number  Receives the number.
/// @param sealer  The sealer.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_sealer_next_number(
    number: *mut u64,
    sealer: *const oddcurve_sealer,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { answer(number, || Ok(get(sealer)?.check(sealer)?.next_number())) }
}

/// Derives a secret that the opener gets too, such as a key for replies or for another cipher.
/// Secrets with another context or length are unrelated.
///
/// @param secret       Receives the secret.
/// @param secret_len   At most ODDCURVE_LONGEST_EXPORT.
/// @param sealer       The sealer.
/// @param context      What the secret is for.
/// @param context_len  Its length.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_sealer_export(
    secret: *mut u8,
    secret_len: usize,
    sealer: *const oddcurve_sealer,
    context: *const u8,
    context_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        status_of(write_apart((secret, secret_len), &[(context, context_len)], |secret| {
            Ok(get(sealer)?.check(sealer)?.export(input(context, context_len)?, secret)?)
        }))
    }
}

/// Erases the sealer, which is then empty.
///
/// @param sealer  The sealer, or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn oddcurve_sealer_wipe(sealer: *mut oddcurve_sealer) {
    // SAFETY: the header's rules.
    unsafe { wipe(sealer) }
}

/// Gets ready for a sealer's frames. Wrong options show only when a frame does not open.
///
/// @param opener   Receives the opener.
/// @param scheme   Such as oddcurve_jq255e_opening.
/// @param key      The recipient's key, of that scheme.
/// @param enc      What the sealer gave at its start.
/// @param enc_len  ODDCURVE_ENC_SIZE.
/// @param options  The options, or NULL.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_opener_start(
    opener: *mut oddcurve_opener,
    scheme: oddcurve_opening_scheme,
    key: *const oddcurve_exchange_key,
    enc: *const u8,
    enc_len: usize,
    options: *const oddcurve_open_options,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        fill(opener, |opener| {
            let options = receiving(options)?;
            require(options.aad.is_empty(), Code::Unsupported)?;
            (given(scheme)?.start)(opener, one(key)?, input(enc, enc_len)?, options)
        })
    }
}

/// Opens the next frame, and so refuses one that is repeated or out of order.
///
/// @param plaintext      Receives the plaintext, and zeros after it.
/// @param capacity       The room there: at least `frame_len` less ODDCURVE_TAG_SIZE.
/// @param plaintext_len  Receives its length.
/// @param opener         The opener.
/// @param frame          The frame.
/// @param frame_len      Its length.
/// @param aad            Data of this frame that travels in the clear, such as a header.
/// @param aad_len        Its length.
/// @return ODDCURVE_ERROR_CANNOT_OPEN, whatever is wrong with the frame. The same frame is then
///         still expected.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_opener_open(
    plaintext: *mut u8,
    capacity: usize,
    plaintext_len: *mut usize,
    opener: *mut oddcurve_opener,
    frame: *const u8,
    frame_len: usize,
    aad: *const u8,
    aad_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        let inputs = [(frame, frame_len), (aad, aad_len)];
        write_plaintext((plaintext, capacity, plaintext_len), &inputs, |room| {
            let (frame, aad) = (input(frame, frame_len)?, input(aad, aad_len)?);
            Ok(get_mut(opener)?.open(frame, aad, room)?.len())
        })
    }
}

/// Opens the frame with this number, for a link that loses or reorders frames. The sender must send
/// the number along, and the caller must refuse one that it has seen.
///
/// @param plaintext      Receives the plaintext, and zeros after it.
/// @param capacity       The room there: at least `frame_len` less ODDCURVE_TAG_SIZE.
/// @param plaintext_len  Receives its length.
/// @param opener         The opener.
/// @param number         From oddcurve_sealer_next_number, before the frame was sealed.
/// @param frame          The frame.
/// @param frame_len      Its length.
/// @param aad            Data of this frame that travels in the clear, such as a header.
/// @param aad_len        Its length.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_opener_open_numbered(
    plaintext: *mut u8,
    capacity: usize,
    plaintext_len: *mut usize,
    opener: *const oddcurve_opener,
    number: u64,
    frame: *const u8,
    frame_len: usize,
    aad: *const u8,
    aad_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        let inputs = [(frame, frame_len), (aad, aad_len)];
        write_plaintext((plaintext, capacity, plaintext_len), &inputs, |room| {
            let (frame, aad) = (input(frame, frame_len)?, input(aad, aad_len)?);
            Ok(get(opener)?.open_numbered(number, frame, aad, room)?.len())
        })
    }
}

/// Tells the number of the frame that oddcurve_opener_open expects, from 0.
///
/// @param number  Receives the number.
/// @param opener  The opener.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_opener_next_number(
    number: *mut u64,
    opener: *const oddcurve_opener,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe { answer(number, || Ok(get(opener)?.next_number())) }
}

/// Derives the secret of oddcurve_sealer_export.
///
/// @param secret       Receives the secret.
/// @param secret_len   At most ODDCURVE_LONGEST_EXPORT.
/// @param opener       The opener.
/// @param context      What the secret is for.
/// @param context_len  Its length.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_opener_export(
    secret: *mut u8,
    secret_len: usize,
    opener: *const oddcurve_opener,
    context: *const u8,
    context_len: usize,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    unsafe {
        status_of(write_apart((secret, secret_len), &[(context, context_len)], |secret| {
            Ok(get(opener)?.export(input(context, context_len)?, secret)?)
        }))
    }
}

/// Erases the opener, which is then empty.
///
/// @param opener  The opener, or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn oddcurve_opener_wipe(opener: *mut oddcurve_opener) {
    // SAFETY: the header's rules.
    unsafe { wipe(opener) }
}
