//! JSON Web Keys (RFC 7517), with the curves of RFC 8037. P-224 has no registered name, so its keys
//! are read, in the form of RFC 7518, but not written.

use serde::Deserialize;

use super::{Key, KeyFile, KeyFormat, der};
use crate::encoding::{decode_base64, encode_base64url};
use crate::error::{OrDamaged, bail};
use crate::scheme::{ED25519, P224, X25519};
use crate::{Bytes, Half, Result, text};

/// Each scheme that is written, and its `crv`.
const CURVES: [(&str, &str); 2] = [(ED25519, "Ed25519"), (X25519, "X25519")];

/// A key, or a set of them. It borrows from the file, so that no copy of a secret is left.
#[derive(Deserialize)]
struct Jwk<'a> {
    kty: Option<&'a str>,
    crv: Option<&'a str>,
    x: Option<&'a str>,
    y: Option<&'a str>,
    d: Option<&'a str>,
    #[serde(borrow)]
    keys: Option<Vec<Jwk<'a>>>,
}

pub fn is_jwk(text: &[u8]) -> bool {
    text::contains(text, b"\"kty\"") || text::contains(text, b"\"crv\"")
}

pub fn read(text: &[u8]) -> Result<KeyFile> {
    let file: Jwk<'_> = serde_json::from_slice(text)
        .or_damaged("it is not a JWK in plain JSON, alone in its file")?;
    let jwk = match file.keys.as_deref() {
        None => &file,
        Some([only]) => only,
        Some(_) => bail!(Unsupported, "it is a set of several keys, but a key must be alone"),
    };
    let field =
        |value: Option<&str>| decode_base64(value.or_damaged("it lacks x or y")?.as_bytes());
    let standard = CURVES.iter().find(|(_, crv)| Some(*crv) == jwk.crv);
    let (scheme, public) = match (jwk.kty.or_damaged("it lacks kty")?, jwk.crv, standard) {
        ("OKP", _, Some(&(scheme, _))) => (scheme, field(jwk.x)?),
        ("EC", Some("P-224"), _) => (P224, text::concat(&[&[4], &field(jwk.x)?, &field(jwk.y)?])),
        (_, _, Some(_)) => bail!(Damaged, "damaged: its kty must be OKP for this curve"),
        (kty, crv, _) => {
            // Every registered name is short, and so cannot be a key in the wrong place.
            let name = Some(crv.unwrap_or(kty)).filter(|name| name.len() <= 16);
            let name = name.or_damaged("its kty or crv is no algorithm's name")?;
            return Err(der::other_algorithm(&text::printable(name.as_bytes())));
        }
    };
    let public = Key::standard(scheme, Half::Public, &public)?;
    let key = match jwk.d {
        Some(_) => Key::standard(scheme, Half::Private, &field(jwk.d)?)?.with_public(&public)?,
        None => public,
    };
    KeyFile::plain(key, KeyFormat::Jwk)
}

pub fn write(key: &Key) -> Result<Bytes> {
    let scheme = key.scheme;
    let Some((_, crv)) = CURVES.iter().find(|(name, _)| *name == scheme.name()) else {
        bail!(
            Unsupported,
            "no standard gives {scheme} keys a JWK form; ed25519 and x25519 have one"
        );
    };
    let (x, d) = (encode_base64url(&key.public()?.bytes), encode_base64url(&key.bytes));
    let mut pieces = vec![&br#"{"kty":"OKP","crv":""#[..], crv.as_bytes(), br#"","x":""#, &x];
    if key.purpose.half == Half::Private {
        pieces.extend([&br#"","d":""#[..], &d]);
    }
    pieces.push(b"\"}\n");
    Ok(text::concat(&pieces))
}
