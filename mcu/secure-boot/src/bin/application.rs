//! The image to sign.

#![no_std]
#![no_main]

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    secure_boot::print(c"application: running\n");
    secure_boot::exit(0)
}
