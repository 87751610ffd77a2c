//! A sensor that sends three signed and sealed readings. The example's README has the format.

#![no_std]
#![no_main]

mod board;

use core::fmt::Write;

use oddcurve::jq255e::ibs::{MasterPublicKey, UserKey};
use oddcurve::jq255e::seal_with_random_bytes;
use oddcurve::seal::{OVERHEAD, Options};
use oddcurve_formats::line::Label;

const INFO: &[u8] = b"fleet example v1";
const LONGEST_NAME: usize = 32;
const LONGEST_PLAINTEXT: usize = 6 + 96 + LONGEST_NAME;

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    let serial = &mut board::Serial::new();
    if let Err(trouble) = run(serial) {
        _ = writeln!(serial, "sensor: {trouble}");
    }
    board::restart()
}

fn run(serial: &mut board::Serial) -> Result<(), &'static str> {
    let (own, gateway) = (&mut [0; 96 + LONGEST_NAME], &mut [0; 32]);
    let own = read_key(&board::OWN_KEY, "identity-private", own).and_then(user_key);
    let key = own.ok_or("its own key is missing or damaged")?;
    let gateway = read_key(&board::GATEWAY_KEY, "exchange-public", gateway)
        .ok_or("the gateway's key is missing or damaged")?;

    for counter in 0..3u32 {
        let hundredths = 2150 + 25 * counter as i16;
        let (counter, reading) = (&counter.to_le_bytes(), &hundredths.to_le_bytes());
        let signature = key.sign(join(&[gateway, counter, reading], &mut [0; 38])).to_bytes();

        let (plaintext, frame) =
            (&mut [0; LONGEST_PLAINTEXT], &mut [0; LONGEST_PLAINTEXT + OVERHEAD]);
        let plaintext = join(&[counter, reading, &signature, key.identity()], plaintext);
        let options = Options { info: INFO, ..Options::default() };
        let frame =
            seal_with_random_bytes(&board::random_bytes(), gateway, plaintext, options, frame)
                .or(Err("cannot seal for the gateway"))?;

        frame.iter().for_each(|byte| _ = write!(serial, "{byte:02x}"));
        _ = writeln!(serial);
    }
    Ok(())
}

/// The bytes of the labelled line at the start of `flash`.
fn read_key<'b>(flash: &[u8], purpose: &str, buffer: &'b mut [u8]) -> Option<&'b [u8]> {
    let line = flash.split(|&byte| byte == b'\n').next()?;
    let length = Label::new("jq255e", purpose).ok()?.read(line, buffer).ok()?;
    buffer.get(..length)
}

/// An issued key holds the user key, the master public key and the name.
fn user_key(bytes: &[u8]) -> Option<UserKey<&[u8]>> {
    let (key, rest) = bytes.split_at_checked(64)?;
    let (master, name) = rest.split_at_checked(32)?;
    UserKey::from_bytes(&MasterPublicKey::from_bytes(master).ok()?, name, key).ok()
}

/// The parts in a row. They must fit `buffer`.
fn join<'b>(parts: &[&[u8]], buffer: &'b mut [u8]) -> &'b [u8] {
    let mut length = 0;
    for part in parts {
        buffer[length..][..part.len()].copy_from_slice(part);
        length += part.len();
    }
    &buffer[..length]
}
