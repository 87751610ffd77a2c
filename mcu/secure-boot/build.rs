//! Links the bootloader at address 0, and the application as a flat image for the slot after it.

fn main() {
    println!("cargo::rerun-if-changed=link.x");
    println!("cargo::rustc-link-arg-bins=-T{}/link.x", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg-bin=bootloader=--defsym=START=0");
    println!("cargo::rustc-link-arg-bin=application=--defsym=START=0x8000");
    println!("cargo::rustc-link-arg-bin=application=--oformat=binary");
}
