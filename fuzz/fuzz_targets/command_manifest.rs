#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    oddcurve_cli::fuzz::manifest(bytes);
});
