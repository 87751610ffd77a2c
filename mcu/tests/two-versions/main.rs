//! A firmware that holds two versions of the library.

#![no_std]
#![no_main]

#[unsafe(no_mangle)]
#[unsafe(link_section = ".entry.public_keys")]
extern "C" fn public_keys(ours: &mut [u8; 32], theirs: &mut [u8; 32], random: &[u8; 32]) {
    if let Ok(key) = this::jq255e::SigningKey::from_random_bytes(random) {
        *ours = key.verifying_key().to_bytes();
    }
    if let Ok(key) = other::jq255e::SigningKey::from_random_bytes(random) {
        *theirs = key.verifying_key().to_bytes();
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
