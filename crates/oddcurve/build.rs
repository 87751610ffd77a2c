//! Turns the target and the user's `--cfg` settings into the `cfg` names that the source reads.

use std::env;

fn setting(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

fn define(name: &str, enabled: bool) {
    println!("cargo::rustc-check-cfg=cfg({name})");
    if enabled {
        println!("cargo::rustc-cfg={name}");
    }
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(oddcurve_valgrind)");

    let ceiling = setting("CARGO_CFG_ODDCURVE_BACKEND");
    let backends = ["portable32", "portable", "adx", "ifma", "", "ifma-model"];
    let Some(level) = backends.iter().position(|name| *name == ceiling) else {
        let names = backends.join(" ").replace("  ", " ");
        return println!("cargo::error=oddcurve_backend={ceiling:?} is not one of: {names}");
    };
    let allowed = |name| backends[..=level].contains(&name);
    let words64 = allowed("portable") && setting("CARGO_CFG_TARGET_POINTER_WIDTH") == "64";
    // Kernels and firmware for x86-64 are built without vector registers.
    let vectors = setting("CARGO_CFG_TARGET_FEATURE").contains("sse2");
    let x86 = words64 && vectors && setting("CARGO_CFG_TARGET_ARCH") == "x86_64";
    define("words64", words64);
    define("adx", x86 && allowed("adx"));
    let model = words64 && allowed("ifma-model");
    let ifma = x86 && allowed("ifma") && !model;
    define("ifma", ifma);
    define("ifma_model", model);
    define("parallel", ifma || model);

    // Stable Rust shows the same target features for a Cortex-M3 and a Cortex-M4.
    let target = setting("TARGET");
    let short_multiply =
        ["thumbv6m-", "thumbv7m-", "thumbv8m.base-"].iter().any(|name| target.starts_with(name));
    // Only the portable ceilings rule assembly out.
    let assembly = allowed("adx");
    let (m0, m4) = (assembly && short_multiply, assembly && target.starts_with("thumbv7em-"));
    define("short_multiply", short_multiply);
    define("cortex_m0", m0);
    define("cortex_m4", m4);
    define("cortex_m", m0 || m4);

    let narrow = setting("CARGO_CFG_TARGET_POINTER_WIDTH") != "64";
    let processor = setting("CARGO_CFG_TARGET_ARCH") != "wasm32";
    let bare_metal = setting("CARGO_CFG_TARGET_OS") == "none";
    define("bare_metal", bare_metal);
    define("little_ram", narrow && processor && bare_metal);

    let tables = setting("CARGO_CFG_ODDCURVE_TABLES");
    if !["", "small"].contains(&tables.as_str()) {
        return println!("cargo::error=oddcurve_tables={tables:?} can only be \"small\"");
    }
    let wanted = env::var_os("CARGO_FEATURE_LARGE_TABLES").is_some();
    define("large_tables", wanted && tables != "small");

    let members = ["ED25519", "RISTRETTO255", "X25519"];
    define(
        "curve25519",
        members.iter().any(|name| env::var_os(format!("CARGO_FEATURE_{name}")).is_some()),
    );

    let family = setting("CARGO_CFG_TARGET_FAMILY");
    let hosted = family.contains("unix")
        || family.contains("windows")
        || setting("CARGO_CFG_TARGET_OS") == "wasi";
    let wanted = env::var_os("CARGO_FEATURE_GETRANDOM").is_some();
    define("os_random", wanted && hosted);
}
