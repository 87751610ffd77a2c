//! Turns the target and the user's `--cfg` settings into the `cfg` names that the source reads.

use std::path::Path;
use std::{env, fs};

/// The machines of a host, each of which is a ceiling for those before it.
const CEILINGS: [&str; 5] = ["portable32", "portable", "adx", "avx2", "ifma"];
/// The machines of AArch64. Every processor can run both, so a name forces one.
const AARCH64: [&str; 2] = ["aarch64", "neon"];
/// The machines in generated assembly, and how the paths of their files begin.
const CORES: [(&str, &str); 4] = [
    ("cortex-m0", "thumb/m0_"),
    ("cortex-m4", "thumb/m4_"),
    ("armv6", "armv6/"),
    ("riscv32", "riscv32/"),
];

/// How the names of Cortex-M targets begin.
const THUMB: [&str; 4] = ["thumbv6m-", "thumbv7m-", "thumbv7em-", "thumbv8m."];
/// How those of Linux and Android begin that have ARMv6 at least. `arm-linux-androideabi` has not.
const ARMV6: [&str; 3] = ["arm-unknown-linux-", "armv7-", "thumbv7neon-"];
/// The ARMv8-M processors for which the compiler assumes the DSP extension, and so `umaal`.
const WITH_DSP: [&str; 5] = ["cortex-m33", "cortex-m35p", "cortex-m52", "cortex-m55", "cortex-m85"];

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
    // Whether sums and batches may use the heap. `rayon` shows that someone in the build wants speed.
    define("heap", feature("ALLOC") && (feature("RAYON") || !feature("PREPARED_ONLY")));
    let level = env::var("OPT_LEVEL").unwrap_or_default();
    define("opt_level_s", level == "s");
    define("for_size", ["s", "z"].contains(&level.as_str()));
    // Where the residue checks show that small steps stay in their caller's frame, and need no guard.
    let checked = ["x86_64", "aarch64", "wasm32"].contains(&cfg("TARGET_ARCH").as_str());
    define("inlined_steps", checked && level == "3");

    let larger = choice("oddcurve_tables", &["small"])?.is_empty() && feature("LARGE_TABLES");
    define("large_tables", larger && !tiny);
    define("medium_tables", larger && tiny);
    define("computed_tables", feature("COMPUTED_TABLES") && cfg("TARGET_ARCH") == "wasm32");
    Ok(tiny)
}

fn machines(tiny: bool) -> Result<(), String> {
    let named = choice(
        "oddcurve_backend",
        &[&CEILINGS[..], &["ifma-model", "wasm32"], &AARCH64, &CORES.map(|core| core.0)].concat(),
    )?;
    let level = |name: &str| CEILINGS.iter().position(|ceiling| *ceiling == name);
    let allowed = |name| level(&named).is_none_or(|ceiling| level(name) <= Some(ceiling));

    let words64 = allowed("portable") && cfg("TARGET_POINTER_WIDTH") == "64";
    define("words64", words64);

    // Kernels and firmware for x86-64 are built without vector registers.
    let x86_64 = cfg("TARGET_ARCH") == "x86_64" && has_feature("sse2");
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
    only(adx, ifma);
    aarch64(&named, words64 && allowed("adx") && !model, tiny)?;

    let wasm32 = cfg("TARGET_ARCH") == "wasm32" && allowed("adx") && !model && !tiny;
    if named == "wasm32" && !wasm32 {
        return Err("the wasm32 backend needs WebAssembly, and the host profile".into());
    }
    define("wasm32", wasm32);
    define("simd128", wasm32 && has_feature("simd128"));
    define("thumb", target_is(&THUMB));
    define("short_multiply", target_is(&["thumbv6m-", "thumbv7m-", "thumbv8m.base-"]));
    define("riscv32", is_small_riscv32());
    define("exact_guard", target_is(&THUMB) || is_small_riscv32());
    check_multiplier(&named)?;
    check_cipher()?;
    let core = core(&named)?;
    define("fused", core.is_some());
    match CORES.into_iter().find(|(name, _)| core == Some(name)) {
        Some((name, files)) => stage_assembly(name, files).map_err(|error| error.to_string()),
        None => Ok(()),
    }
}

/// CI's debug builds leave out the machines that its processor would not choose, which are most of the
/// code. `ODDCURVE_CI_PROCESSOR` is `ifma` or `avx2`.
fn only(adx: bool, ifma: bool) {
    println!("cargo::rerun-if-env-changed=ODDCURVE_CI_PROCESSOR");
    println!(
        "cargo::rustc-check-cfg=cfg(only, values(none(), \"ifma\", \"avx2\", \"adx\", \"neon\"))"
    );
    let is_debug = env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some();
    let kept: &[&str] = match env::var("ODDCURVE_CI_PROCESSOR").as_deref() {
        Ok("ifma") if is_debug && ifma => &["ifma"],
        Ok("ifma" | "avx2") if is_debug && adx => &["avx2", "adx"],
        _ => return,
    };
    println!("cargo::rustc-cfg=only");
    kept.iter().for_each(|name| println!("cargo::rustc-cfg=only={name:?}"));
}

/// Only Linux lets a program ask which core it is on. Apple's cores all have a fast multiplier.
fn aarch64(named: &str, allowed: bool, tiny: bool) -> Result<(), String> {
    let little = cfg("TARGET_ARCH") == "aarch64" && cfg("TARGET_ENDIAN") == "little";
    let aarch64 = allowed && little && has_feature("neon");
    let asks = ["linux", "android"].contains(&cfg("TARGET_OS").as_str()) && named != "aarch64";
    define("aarch64", aarch64);
    define("neon", aarch64 && !tiny && (asks || named == "neon"));
    define("neon_named", named == "neon");
    match named {
        "aarch64" | "neon" if !aarch64 => {
            Err(format!("the {named} backend cannot run on {}", target()))
        }
        "neon" if tiny => Err("the tiny profile has no room for the lanes of neon".into()),
        _ => Ok(()),
    }
}

/// Stable Rust shows the same target features for all Arm cores, so the name has to tell.
fn target_is(beginnings: &[&str]) -> bool {
    beginnings.iter().any(|beginning| target().starts_with(beginning))
}

fn target() -> String {
    env::var("TARGET").unwrap_or_default()
}

fn has_feature(name: &str) -> bool {
    cfg("TARGET_FEATURE").split(',').any(|feature| feature == name)
}

fn is_armv6_linux() -> bool {
    target_is(&ARMV6) && ["linux", "android"].contains(&cfg("TARGET_OS").as_str())
}

/// RV32E has too few registers for the assembly, and no test runs it under Linux.
fn is_small_riscv32() -> bool {
    target_is(&["riscv32i"]) && SMALL_SYSTEMS.contains(&cfg("TARGET_OS").as_str())
}

/// Without the M extension, the compiler's routine for a product branches on its operands. Cargo
/// hides a dependency's warnings, so a warning alone would not do.
fn check_multiplier(named: &str) -> Result<(), String> {
    if !cfg("TARGET_ARCH").starts_with("riscv") || has_feature("m") {
        return Ok(());
    }
    let fault = format!("{} has no multiplier, so nothing runs in constant time", target());
    if named != "portable32" {
        let remedy = r#"If you only verify signatures, pass --cfg oddcurve_backend="portable32""#;
        return Err(format!("{fault}. {remedy}"));
    }
    println!("cargo::warning={fault}: use it only on public data");
    Ok(())
}

/// Poly1305 multiplies its key, and the Cortex-M3's long multiply stops early.
fn check_cipher() -> Result<(), String> {
    if feature("SEAL") && !feature("SEAL_UNLINKED") && target_is(&["thumbv7m-"]) {
        let fault = "sealed messages would not take constant time on a Cortex-M3";
        return Err(format!("{fault}. Build for thumbv6m-none-eabi, whose code it runs too"));
    }
    Ok(())
}

/// The values of `-C OPTION=` among the compiler's flags, in order.
fn codegen(option: &str) -> Vec<String> {
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let values = flags.split('\x1f').filter_map(|flag| {
        let flag = flag.trim_start_matches("--codegen=").trim_start_matches("-C");
        let (name, values) = flag.split_once('=')?;
        (name.replace('_', "-") == option).then_some(values)
    });
    values.flat_map(|values| values.split(',')).map(String::from).collect()
}

/// Whether the flags promise ARMv8-M's DSP extension, which a chip's maker may leave out.
fn dsp_is_promised() -> bool {
    match codegen("target-feature").iter().rfind(|feature| feature.get(1..) == Some("dsp")) {
        Some(feature) => feature == "+dsp",
        None => codegen("target-cpu").last().is_some_and(|cpu| WITH_DSP.contains(&cpu.as_str())),
    }
}

/// The machine in generated assembly, if this build has one.
fn core(named: &str) -> Result<Option<&'static str>, String> {
    // Those that the target can run, with its own choice first.
    let possible: &[&str] = match target_is(&["thumbv8m.main-"]) {
        true if dsp_is_promised() => &["cortex-m4", "cortex-m0"],
        true => &["cortex-m0", "cortex-m4"],
        false if target_is(&["thumbv7em-"]) => &["cortex-m4", "cortex-m0"],
        false if target_is(&THUMB) => &["cortex-m0"],
        false if is_armv6_linux() => &["armv6"],
        false if is_small_riscv32() && has_feature("m") => &["riscv32"],
        false => &[],
    };
    match named {
        // Only the portable ceilings rule assembly out.
        "portable32" | "portable" | "ifma-model" => Ok(None),
        _ if CORES.iter().all(|core| core.0 != named) => Ok(possible.first().copied()),
        _ => match possible.iter().find(|core| **core == named) {
            Some(core) => Ok(Some(core)),
            None => Err(format!("the {named} backend cannot run on {}", target())),
        },
    }
}

/// Copies a core's files to `OUT_DIR`, with the crate's version in each symbol. See `fused/link.rs`.
fn stage_assembly(name: &str, files: &str) -> std::io::Result<()> {
    let version = env!("CARGO_PKG_VERSION").replace(['.', '-', '+'], "_");
    let prefix = format!("v{version}_");
    println!("cargo::rustc-env=ODDCURVE_CORE={name}");
    println!("cargo::rustc-env=ODDCURVE_SYMBOL_PREFIX={prefix}");
    // The assembler is sure to see the target's name, but not its features or `-C target-cpu`.
    let preamble = match name {
        "cortex-m4" if target_is(&["thumbv8m."]) => ".cpu cortex-m33\n",
        "armv6" if target_is(&["arm-"]) => ".arch armv6\n",
        _ => "",
    };
    let output = env::var_os("OUT_DIR").unwrap_or_default();
    for part in ["shared.s", "blake2s.s", "formulas.s", "field.s"] {
        let source = format!("src/backend/fused/{files}{part}");
        println!("cargo::rerun-if-changed={source}");
        let text = fs::read_to_string(source)?.replace("oddcurve_", &format!("{prefix}oddcurve_"));
        fs::write(Path::new(&output).join(part), [preamble, &text].concat())?;
    }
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
