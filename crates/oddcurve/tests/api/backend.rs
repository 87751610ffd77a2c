//! The backend in use is the one that was asked for.

/// A run that forces a backend names it in `ODDCURVE_EXPECT_BACKEND`, so that a flag which fails to
/// reach the compiler cannot go unnoticed. Any other run must get a backend that exists.
#[test]
fn is_the_expected_one() {
    let name = oddcurve::backend_name();
    match std::env::var("ODDCURVE_EXPECT_BACKEND") {
        Ok(expected) => assert!(expected.split(' ').any(|one| one == name), "{name}"),
        Err(_) => assert!(
            [
                "portable32",
                "portable",
                "adx",
                "avx2",
                "ifma",
                "ifma-model",
                "aarch64",
                "neon",
                "armv6",
                "wasm32"
            ]
            .contains(&name),
            "{name}"
        ),
    }
}
