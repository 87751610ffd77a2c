//! Declares the setting that builds for Valgrind have, and says where there is a tracer, and
//! whether the build is optimised for size.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(oddcurve_valgrind, traces, traces_x86_64, for_size)");
    if matches!(std::env::var("OPT_LEVEL").as_deref(), Ok("s" | "z")) {
        println!("cargo::rustc-cfg=for_size");
    }
    let target = |part| std::env::var(format!("CARGO_CFG_TARGET_{part}")).unwrap_or_default();
    match (target("OS").as_str(), target("ARCH").as_str()) {
        ("linux", "x86_64") => println!("cargo::rustc-cfg=traces\ncargo::rustc-cfg=traces_x86_64"),
        ("linux", "aarch64") => println!("cargo::rustc-cfg=traces"),
        _ => {}
    }
}
