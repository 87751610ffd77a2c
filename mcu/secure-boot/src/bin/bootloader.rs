//! Starts the image in the slot only if the signature that follows it is valid.

#![no_std]
#![no_main]

use oddcurve::Error;
use oddcurve::jq255e::{Signature, VerifyingKey};
use secure_boot::{SLOT, exit, print, start_application};

/// The bare public key, from the file that `BOOT_KEY` names at build time.
const KEY: &[u8; 32] = include_bytes!(env!("BOOT_KEY"));

const SLOT_SIZE: usize = 0x38000;
const SIGNATURE_SIZE: usize = 48;
/// The image's header ends with the image's length. See the linker scripts.
const HEADER_SIZE: usize = 32;

/// Reads from the slot. With external flash, this is the call to its driver.
fn read(offset: usize, buffer: &mut [u8]) {
    assert!(offset + buffer.len() <= SLOT_SIZE);
    // SAFETY: the whole slot is mapped flash.
    unsafe {
        ((SLOT + offset) as *const u8).copy_to_nonoverlapping(buffer.as_mut_ptr(), buffer.len())
    }
}

fn read_word(offset: usize) -> usize {
    let mut bytes = [0; 4];
    read(offset, &mut bytes);
    usize::from_le_bytes(bytes)
}

fn verify(length: usize) -> Result<(), Error> {
    let mut buffer = [0; 128];
    read(length, &mut buffer[..SIGNATURE_SIZE]);
    let signature = Signature::from_bytes(&buffer[..SIGNATURE_SIZE])?;

    let mut verifier = VerifyingKey::from_bytes(KEY)?.verifier(&signature);
    for offset in (0..length).step_by(buffer.len()) {
        let size = buffer.len().min(length - offset);
        read(offset, &mut buffer[..size]);
        verifier.update(&buffer[..size]);
    }
    verifier.finish()
}

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    let length = read_word(HEADER_SIZE - 4);
    if !(HEADER_SIZE..=SLOT_SIZE - SIGNATURE_SIZE).contains(&length) {
        print(c"bootloader: refused, no image fits the slot\n");
        exit(1);
    }
    if verify(length).is_err() {
        print(c"bootloader: refused, bad signature\n");
        exit(1);
    }
    print(c"bootloader: signature is valid\n");
    // SAFETY: the signer vouches for the image.
    unsafe { start_application() }
}
