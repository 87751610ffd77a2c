//! Names for the sound DER files that are not taken, and the commands that convert them.

use oddcurve::p224;
use pkcs8::der::{AnyRef, Tag, Tagged};
use pkcs8::spki::AssociatedAlgorithmIdentifier;
use pkcs8::{AlgorithmIdentifierRef, ObjectIdentifier};

use super::{MALFORMED, SUPPORTED};
use crate::error::error;
use crate::{Error, Half, KeyFormat};

/// Common algorithms and curves.
const NAMES: [(&str, &str); 10] = [
    ("1.2.840.113549.1.1.1", "RSA"),
    ("1.2.840.113549.1.1.10", "RSA"),
    ("1.2.840.113549.1.3.1", "finite-field Diffie-Hellman"),
    ("1.2.840.10040.4.1", "DSA"),
    ("1.2.840.10045.3.1.7", "P-256"),
    ("1.3.132.0.10", "secp256k1"),
    ("1.3.132.0.34", "P-384"),
    ("1.3.132.0.35", "P-521"),
    ("1.3.101.111", "X448"),
    ("1.3.101.113", "Ed448"),
];

pub fn other_algorithm(name: &str) -> Error {
    error!(Unsupported, "it is for another algorithm or curve, {name}; only {SUPPORTED} are read")
}

pub fn name_algorithm(algorithm: AlgorithmIdentifierRef<'_>, half: Half) -> Error {
    let oid: ObjectIdentifier = match algorithm.parameters_oid() {
        _ if algorithm.oid != p224::ExchangeKey::ALGORITHM_IDENTIFIER.oid => algorithm.oid,
        Ok(curve) => curve,
        Err(_) => {
            let option = if half == Half::Public { " -pubin" } else { "" };
            return error!(
                Unsupported,
                "it spells out its curve's parameters where a name is needed; `openssl \
                 pkey{option} -in FILE -ec_param_enc named_curve` converts it"
            );
        }
    };
    let oid = oid.to_string();
    other_algorithm(NAMES.iter().find(|(known, _)| *known == oid).map_or(&oid, |(_, name)| name))
}

/// For a sequence that is no key of the shapes that name their algorithm.
pub fn name_structure(fields: &[AnyRef<'_>], format: KeyFormat) -> Error {
    use Tag::{BitString, Integer, Sequence};

    match fields.iter().map(Tagged::tag).collect::<Vec<_>>()[..] {
        // What is signed has four fields in a request, and at least six in a certificate.
        [Sequence, Sequence, BitString] => match fields[0].decode_as::<Vec<AnyRef<'_>>>() {
            Ok(signed) if signed.len() <= 4 => request(format),
            _ => certificate(format),
        },
        [Integer, Sequence, ..] => error!(
            Unsupported,
            "it is a PKCS#12 bundle; `openssl pkcs12 -in FILE -nocerts -nodes` prints its key"
        ),
        [Integer, Integer, ..] => other_algorithm("RSA or DSA"),
        _ => error!(Damaged, "damaged: {MALFORMED}"),
    }
}

pub fn certificate(format: KeyFormat) -> Error {
    holds_public_key("a certificate", "x509", format)
}

pub fn request(format: KeyFormat) -> Error {
    holds_public_key("a certificate request", "req", format)
}

fn holds_public_key(what: &str, subcommand: &str, format: KeyFormat) -> Error {
    let option = if format == KeyFormat::Der { " -inform DER" } else { "" };
    error!(
        Unsupported,
        "it is {what}, which oddcurve does not check; if you trust it, `openssl \
         {subcommand}{option} -in FILE -pubkey -noout` prints its key"
    )
}
