fn main() {
    println!("cargo::rerun-if-changed=link.x");
    println!("cargo::rustc-link-arg=-T{}/link.x", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("CARGO_FEATURE_ASSEMBLY").is_some() {
        println!("cargo::rustc-link-arg=--no-gc-sections");
        // They tell which branches a linker may send through a veneer.
        println!("cargo::rustc-link-arg=--emit-relocs");
    }
}
