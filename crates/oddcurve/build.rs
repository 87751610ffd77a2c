//! Turns the target and the user's `--cfg` settings into the `cfg` names that the source reads.

use std::env;

/// The machines of a host, each of which is a ceiling for those before it.
const CEILINGS: [&str; 5] = ["portable32", "portable", "adx", "avx2", "ifma"];
/// The machines that are used only where they are named, or that a target's name implies.
const OTHERS: [&str; 3] = ["ifma-model", "cortex-m0", "cortex-m4"];

/// How the names of Cortex-M targets begin.
const THUMB: [&str; 4] = ["thumbv6m-", "thumbv7m-", "thumbv7em-", "thumbv8m."];

/// Systems whose tasks have a few kilobytes of stack. `none` is bare metal.
const SMALL_SYSTEMS: [&str; 6] = ["none", "espidf", "nuttx", "rtems", "solid_asp3", "zephyr"];

fn cfg(name: &str) -> String {
    env::var(format!("CARGO_CFG_{name}")).unwrap_or_default()
}

fn feature(name: &str) -> bool {
    env::var_os(format!("CARGO_FEATURE_{name}")).is_some()
}

fn define(name: &str, enabled: bool) {
    println!("cargo::rustc-check-cfg=cfg({name})");
    if enabled {
        println!("cargo::rustc-cfg={name}");
    }
}

/// The value of `--cfg NAME="VALUE"`, or nothing.
fn choice(name: &str, allowed: &[&str]) -> Result<String, String> {
    let value = cfg(&name.to_uppercase());
    match value.is_empty() || allowed.contains(&value.as_str()) {
        true => Ok(value),
        false => Err(format!("{name}={value:?} is not one of: {}", allowed.join(", "))),
    }
}

/// Returns whether the profile is `tiny`.
fn profile() -> Result<bool, String> {
    let narrow = cfg("TARGET_POINTER_WIDTH") != "64" && cfg("TARGET_ARCH") != "wasm32";
    let tiny = match choice("oddcurve_profile", &["tiny", "host"])?.as_str() {
        "" => narrow && SMALL_SYSTEMS.contains(&cfg("TARGET_OS").as_str()),
        name => name == "tiny",
    };
    define("tiny", tiny);
    define("opt_level_s", env::var("OPT_LEVEL").is_ok_and(|level| level == "s"));

    let larger = choice("oddcurve_tables", &["small"])?.is_empty() && feature("LARGE_TABLES");
    define("large_tables", larger && !tiny);
    define("medium_tables", larger && tiny);
    Ok(tiny)
}

fn machines(tiny: bool) -> Result<(), String> {
    let named = choice("oddcurve_backend", &[&CEILINGS[..], &OTHERS].concat())?;
    let level = |name: &str| CEILINGS.iter().position(|ceiling| *ceiling == name);
    let allowed = |name| level(&named).is_none_or(|ceiling| level(name) <= Some(ceiling));

    let words64 = allowed("portable") && cfg("TARGET_POINTER_WIDTH") == "64";
    define("words64", words64);

    // Kernels and firmware for x86-64 are built without vector registers.
    let x86_64 = cfg("TARGET_ARCH") == "x86_64" && cfg("TARGET_FEATURE").contains("sse2");
    let model = named == "ifma-model";
    let adx = x86_64 && words64 && allowed("adx") && !model;
    if tiny && ["avx2", "ifma", "ifma-model"].contains(&named.as_str()) && (adx || model) {
        return Err(format!("the tiny profile has no room for the lanes of {named}"));
    }
    let ifma = adx && allowed("ifma") && !tiny;
    define("x86_64", x86_64);
    define("adx", adx);
    define("avx2", adx && allowed("avx2") && !tiny);
    define("avx2_named", named == "avx2");
    define("ifma", ifma);
    define("ifma_model", model);
    define("lanes", ifma || model);

    // Stable Rust shows the same target features for a Cortex-M3 and a Cortex-M4.
    let target = env::var("TARGET").unwrap_or_default();
    let is_one_of = |cores: &[&str]| cores.iter().any(|core| target.starts_with(core));
    let short_multiply = is_one_of(&["thumbv6m-", "thumbv7m-", "thumbv8m.base-"]);
    let (m0, m4) = match named.as_str() {
        "cortex-m0" => (is_one_of(&THUMB), false),
        "cortex-m4" => (false, is_one_of(&["thumbv7em-"])),
        // Only the portable ceilings rule assembly out.
        "portable32" | "portable" | "ifma-model" => (false, false),
        _ => (short_multiply, is_one_of(&["thumbv7em-"])),
    };
    if named.starts_with("cortex") && !m0 && !m4 {
        return Err(format!("the {named} backend cannot run on {target}"));
    }
    define("thumb", is_one_of(&THUMB));
    define("short_multiply", short_multiply);
    define("cortex_m0", m0);
    define("cortex_m4", m4);
    define("cortex_m", m0 || m4);
    Ok(())
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(oddcurve_valgrind)");
    if let Err(reason) = profile().and_then(machines) {
        println!("cargo::error={reason}");
    }

    let asked = env::var_os("CARGO_CFG_ODDCURVE_CHECK_BOUNDS").is_some();
    define("check_bounds", asked && env::var("PROFILE").is_ok_and(|profile| profile == "debug"));

    define("curve25519", ["ED25519", "RISTRETTO255", "X25519"].into_iter().any(feature));

    let (family, system) = (cfg("TARGET_FAMILY"), cfg("TARGET_OS"));
    let hosted = family.contains("unix") || family.contains("windows") || system == "wasi";
    define("os_random", hosted && feature("GETRANDOM"));
    define("bare_metal", system == "none");
}
