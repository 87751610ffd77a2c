//! The Rust from which cbindgen makes the header's constants and symbols, and the calls that each
//! kind of private key has. cbindgen cannot see through a macro.

use super::*;

const ON_HOSTS: &str = "#[cfg(not(target_os = \"none\"))]\n";

fn mode_doc(mode: Mode<'_>) -> String {
    match mode {
        Mode::Default => "The scheme's standard mode. jq255 signs the BLAKE2s digest of the data, \
            and do255 its SHA3-256\n/// digest, which the library computes. The other schemes \
            sign the data itself.",
        Mode::Raw => "The data itself is signed. In Ed25519 and identity-based signatures this is the default mode.",
        Mode::Ed25519ctx(_) => "Ed25519ctx, with a `context` of 1 to 255 bytes.",
        Mode::Ed25519ph(_) => "Ed25519ph, with a `context` of at most 255 bytes. The library hashes the data.",
        Mode::Ed25519phDigest(_) => "Ed25519ph, where the data is the 64-byte SHA-512 digest that the caller computed.",
        Mode::DigestNamed(_) => "In jq255 and do255: the data is a digest that the caller computed with `hash_name`.",
        Mode::Digest(hash) => {
            let suites = if in_both_suites(hash) { "jq255 and do255" } else { "jq255" };
            let length = hash.digest_length();
            return format!("In {suites}: the data is a {length}-byte {hash} digest.");
        }
    }
    .into()
}

pub fn constants() -> String {
    let declare = |doc: String, name: String, kind: &str, value: u32| {
        format!("/// {doc}\npub const ODDCURVE_{name}: {kind} = {value};\n")
    };
    let status = |code: Code| format!("ERROR_{}", constant(code.name()));
    let errors = each(statuses(), |code| {
        let doc = capitalized(code.meaning()) + ".";
        declare(doc, status(code), "oddcurve_status", code.status().into())
    });
    let modes = each(modes(), |(number, mode)| {
        let name = match mode {
            Mode::Digest(hash) => format!("DIGEST_{}", constant(hash.label())),
            _ => constant(plain_modes().find(|plain| plain.0 == number).unwrap().1),
        };
        declare(mode_doc(mode), format!("MODE_{name}"), "u32", number)
    });
    let rules = each((0..).zip(Rules::ALL), |(number, rules)| {
        let doc = format!("Ed25519 is verified by the rules of {}.", whose(rules));
        declare(doc, format!("RULES_{}", rules.name().to_uppercase()), "u32", number)
    });
    let messages = each(statuses(), |code| {
        format!("        ODDCURVE_{} => text!({:?}),\n", status(code), code.meaning())
    });
    format!(
        r#"use super::status::{{oddcurve_status, text}};

/// Success.
pub const ODDCURVE_OK: oddcurve_status = 0;
{errors}
{modes}
{rules}
pub fn message(status: oddcurve_status) -> *const core::ffi::c_char {{
    match status {{
        ODDCURVE_OK => text!("success"),
{messages}        _ => text!("unknown status"),
    }}
}}
"#
    )
}

pub fn schemes() -> String {
    let Schemes { signatures, exchange, ibs, sealing, groups } = super::schemes();
    let (fastest, ibs_signing) = (
        " Choose jq255e, the fastest, unless a peer needs another.",
        "issuing user keys and signing with them",
    );
    let roles = [
        ("signing", "signing", fastest, &signatures, Some("SigningKey")),
        ("verifying", "verifying signatures", "", &signatures, Some("VerifyingKey")),
        ("exchange", "key exchange", "", &exchange, Some("ExchangeKey")),
        ("ibs_signing", ibs_signing, "", &ibs, None),
        ("ibs_verifying", "verifying identity-based signatures", "", &ibs, None),
        ("sealing", "sealing messages", "", &sealing, Some("ExchangeKey")),
        ("opening", "opening sealed messages", "", &sealing, Some("ExchangeKey")),
        ("group", "group arithmetic", "", &groups, None),
    ];
    let symbols = each(roles, |(role, purpose, advice, schemes, key)| {
        // Their constants would join a pool that every firmware keeps whole.
        let only = if role == "group" { ON_HOSTS } else { "" };
        let statics = each(schemes, |scheme| {
            let of = key.map_or(capitalized(scheme), |key| format!("oddcurve::{scheme}::{key}"));
            format!(
                "{only}#[unsafe(no_mangle)]
pub static oddcurve_{scheme}_{role}: oddcurve_{role}_scheme =
    Some(&oddcurve_{role}_calls::of::<{of}>());\n"
            )
        });
        format!(
            "
/// A scheme, for {purpose}.
{only}pub type oddcurve_{role}_scheme = Option<&'static oddcurve_{role}_calls>;
/// The schemes for {purpose}.{advice}
{statics}"
        )
    });
    format!(
        "use oddcurve::{{double_odd::*, ristretto255::Ristretto255}};\n\n{ON_HOSTS}use crate::groups::*;\nuse crate::{{objects::*, sealing::*}};\n{symbols}"
    )
}

pub fn private_keys() -> String {
    let (user, p224) =
        (", or ODDCURVE_IBS_USER_KEY_SIZE for a user key", ", or ODDCURVE_P224_SECRET_SIZE");
    let kinds = [
        ["oddcurve_signing_key", "a signing key", "signing", "", user],
        ["oddcurve_exchange_key", "an exchange key", "exchange", p224, p224],
        ["oddcurve_ibs_master_key", "a master key", "ibs_signing", "", ""],
    ];
    let calls = each(kinds, |values| {
        let blanks = ["$KEY", "$NOUN", "$ROLE", "$SIZES_IN", "$SIZES_OUT"].into_iter().zip(values);
        let template = include_str!("templates/private_key.rs.in").to_owned();
        blanks.fold(template, |text, (blank, value)| text.replace(blank, value))
    });
    format!(
        "use oddcurve_facade::Source;

use super::{{schemes::*, status::oddcurve_status, types::*}};
use crate::boundary::{{deliver, given, input}};
use crate::opaque::{{fill, get, wipe}};
{calls}"
    )
}

/// The calls that take an element or a scalar through one step of the facade's.
pub fn arithmetic() -> String {
    let steps = [
        ("element", "add", "Add", "element", "a + b"),
        ("element", "sub", "Subtract", "element", "a - b"),
        ("element", "mul", "Multiply", "scalar", "a times b"),
        ("element", "negate", "Negate", "", "-a"),
        ("element", "double", "Double", "", "a + a"),
        ("scalar", "add", "Add", "scalar", "a + b"),
        ("scalar", "sub", "Subtract", "scalar", "a - b"),
        ("scalar", "mul", "Multiply", "scalar", "a times b"),
        ("scalar", "negate", "Negate", "", "-a"),
        ("scalar", "invert", "Invert", "", "1 / a, which is 0 if a is 0"),
    ];
    let calls = each(steps, |(kind, name, step, other, meaning)| {
        let [doc, parameter, argument] = match other {
            "" => Default::default(),
            _ => [
                format!("/// @param b       The {other}, of the same group.\n"),
                format!("    b: *const oddcurve_{other},\n"),
                "(get(b)?)".into(),
            ],
        };
        let steps = capitalized(kind) + "Step";
        format!(
            r#"
/// Computes {meaning}.
///
/// @param result  Receives the {kind}. It may be an operand.
/// @param a       The {kind}.
{doc}#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn oddcurve_{kind}_{name}(
    result: *mut oddcurve_{kind},
    a: *const oddcurve_{kind},
{parameter}) -> oddcurve_status {{
    // SAFETY: the header's rules.
    unsafe {{ changed(result, a, |a| a.apply({steps}::{step}{argument})) }}
}}
"#
        )
    });
    format!(
        "use oddcurve_facade::group::{{ElementStep, ScalarStep}};

use super::{{status::oddcurve_status, types::*}};
use crate::opaque::{{changed, get}};
{calls}"
    )
}
