//! Links the bootloader where the board starts, and the application as a flat image for the slot
//! after it.

fn main() {
    let (script, flash) = match std::env::var("CARGO_CFG_TARGET_ARCH").as_deref() {
        Ok("riscv32") => ("riscv32.x", 0x8000_0000u32),
        _ => ("cortex_m.x", 0),
    };
    println!("cargo::rerun-if-changed={script}");
    println!("cargo::rustc-link-arg-bins=-T{}/{script}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg-bin=bootloader=--defsym=START={flash}");
    println!("cargo::rustc-link-arg-bin=application=--defsym=START={}", flash + 0x8000);
    println!("cargo::rustc-link-arg-bin=application=--oformat=binary");
}
