//! Keys in DER: PKCS#8 (RFC 5958), SEC 1 private keys (RFC 5915) and public keys (RFC 5280), with
//! the algorithms of RFC 8410 and RFC 5480. The library reads and writes the private keys.

mod encrypted;
mod others;

use oddcurve::{ed25519, p224, x25519};
use pkcs8::der::asn1::{BitStringRef, OctetStringRef};
use pkcs8::der::{AnyRef, Decode, Encode, Tag, Tagged};
use pkcs8::spki::AssociatedAlgorithmIdentifier;
use pkcs8::{
    AlgorithmIdentifierRef, EncodePrivateKey, PrivateKeyInfoRef, SecretDocument,
    SubjectPublicKeyInfoRef,
};
use zeroize::Zeroizing;

use super::{Key, KeyFile, KeyFormat, mismatch};
use crate::error::{OrDamaged, bail};
use crate::{Bytes, Half, Result, text};
pub use others::{certificate, other_algorithm, request};

const MALFORMED: &str = "it does not hold a well-formed key";
const SUPPORTED: &str = "ed25519, x25519 and p224";

/// A scheme that has an object identifier.
struct Form {
    scheme: &'static str,
    algorithm: AlgorithmIdentifierRef<'static>,
    read: fn(PrivateKeyInfoRef<'_>) -> pkcs8::Result<Bytes>,
    write: fn(&[u8]) -> Option<SecretDocument>,
}

macro_rules! form {
    ($module:ident::$key:ident) => {
        Form {
            scheme: stringify!($module),
            algorithm: $module::$key::ALGORITHM_IDENTIFIER,
            read: |info| {
                Ok(Zeroizing::new($module::$key::try_from(info)?.to_bytes()).to_vec().into())
            },
            write: |bytes| $module::$key::from_bytes(bytes).ok()?.to_pkcs8_der().ok(),
        }
    };
}

const FORMS: &[Form] =
    &[form!(ed25519::SigningKey), form!(x25519::ExchangeKey), form!(p224::ExchangeKey)];

/// Whether `bytes` starts as all these structures do: a sequence, whose first field is a sequence
/// or a number. A bare key can start so too, so it must be whole or have a known algorithm.
pub fn is_der(bytes: &[u8]) -> bool {
    let is_whole = || {
        let fields = fields(bytes).unwrap_or_default();
        fields.len() >= 2 && matches!(fields[0].tag(), Tag::Sequence | Tag::Integer)
    };
    let names_ours = |form: &Form| {
        form.algorithm
            .to_der()
            .is_ok_and(|name| bytes.windows(name.len()).take(8).any(|window| window == name))
    };
    bytes.first() == Some(&0x30) && (is_whole() || FORMS.iter().any(names_ours))
}

fn fields(sequence: &[u8]) -> Option<Vec<AnyRef<'_>>> {
    Vec::from_der(sequence).ok()
}

pub fn read(der: &[u8], format: KeyFormat) -> Result<KeyFile> {
    use Tag::{BitString, Integer, OctetString, Sequence};

    let fields = fields(der).or_damaged(MALFORMED)?;
    let key = match fields.iter().map(Tagged::tag).collect::<Vec<_>>()[..] {
        [Sequence, BitString] => read_public(der)?,
        [Integer, Sequence, OctetString, ..] => read_pkcs8(&fields)?,
        [Integer, OctetString, ..] => read_sec1(der, &fields)?,
        [Sequence, OctetString] => return encrypted::read(der, format),
        _ => return Err(others::name_structure(&fields, format)),
    };
    KeyFile::plain(key, format)
}

fn read_public(der: &[u8]) -> Result<Key> {
    let info = SubjectPublicKeyInfoRef::from_der(der).or_damaged(MALFORMED)?;
    let form = Form::of(info.algorithm, Half::Public)?;
    let bytes = info.subject_public_key.as_bytes().or_damaged(MALFORMED)?;
    Key::standard(form.scheme, Half::Public, bytes)
}

/// Goes field by field, to take two forms that the `pkcs8` crate does not.
fn read_pkcs8(fields: &[AnyRef<'_>]) -> Result<Key> {
    fields[0].decode_as::<u8>().ok().filter(|&version| version <= 1).or_damaged(MALFORMED)?;
    let form = Form::of(fields[1].decode_as().or_damaged(MALFORMED)?, Half::Private)?;
    // Java 11 leaves out the octet string that RFC 8410 puts around the key.
    let is_unwrapped = form.algorithm.parameters.is_none() && fields[2].value().len() == 32;
    let header: &[u8] = if is_unwrapped { &[0x04, 32] } else { &[] };
    // The public key is a bit string with another tag. Some writers keep the usual one inside it.
    let public = tagged(fields, 1).map(|field| match field.tag().is_constructed() {
        true => BitStringRef::from_der(field.value()),
        false => AnyRef::new(Tag::BitString, field.value())?.decode_as(),
    });
    let private = text::concat(&[header, fields[2].value()]);
    form.private_key(&private, public.transpose().or_damaged(MALFORMED)?)
}

/// PKCS#8 holds the same structure, after the name of its curve.
fn read_sec1(der: &[u8], fields: &[AnyRef<'_>]) -> Result<Key> {
    let curve = tagged(fields, 0).or_damaged("it does not name its curve")?;
    let parameters = Some(AnyRef::from_der(curve.value()).or_damaged(MALFORMED)?);
    let oid = p224::ExchangeKey::ALGORITHM_IDENTIFIER.oid;
    Form::of(AlgorithmIdentifierRef { oid, parameters }, Half::Private)?.private_key(der, None)
}

/// The optional field that has this number.
fn tagged<'a>(fields: &[AnyRef<'a>], wanted: u32) -> Option<AnyRef<'a>> {
    let is_wanted = |tag| matches!(tag, Tag::ContextSpecific { number, .. } if number.0 == wanted);
    fields.iter().copied().find(|field| is_wanted(field.tag()))
}

impl Form {
    fn of(mut algorithm: AlgorithmIdentifierRef<'_>, half: Half) -> Result<&'static Self> {
        // Java 11 writes a null where RFC 8410 has nothing.
        algorithm.parameters.take_if(|parameters| parameters.is_null());
        let form = FORMS.iter().find(|form| form.algorithm == algorithm);
        form.ok_or_else(|| others::name_algorithm(algorithm, half))
    }

    fn private_key(&self, field: &[u8], public_key: Option<BitStringRef<'_>>) -> Result<Key> {
        let field = OctetStringRef::new(field).or_damaged(MALFORMED)?;
        let info =
            PrivateKeyInfoRef { public_key, ..PrivateKeyInfoRef::new(self.algorithm, field) };
        match (self.read)(info) {
            Ok(bytes) => Key::standard(self.scheme, Half::Private, &bytes),
            Err(pkcs8::Error::PublicKey(_)) => Err(mismatch()),
            Err(_) => bail!(Damaged, "damaged: it holds no valid {} private key", self.scheme),
        }
    }

    fn public_der(&self, public: &[u8]) -> Option<Vec<u8>> {
        let subject_public_key = BitStringRef::from_bytes(public).ok()?;
        SubjectPublicKeyInfoRef { algorithm: self.algorithm, subject_public_key }.to_der().ok()
    }
}

/// What OpenSSL writes: a private key is in PKCS#8 version 1. `wanted` names the format in errors.
pub fn write(key: &Key, wanted: &str) -> Result<Bytes> {
    let scheme = key.scheme;
    let Some(form) = FORMS.iter().find(|form| form.scheme == scheme.name()) else {
        bail!(Unsupported, "no standard gives {scheme} keys a {wanted} form; {SUPPORTED} have one");
    };
    let der = match key.purpose.half {
        Half::Private => (form.write)(&key.bytes).map(|der| der.to_bytes()),
        Half::Public => form.public_der(&key.bytes).map(Bytes::new),
    };
    Ok(der.expect("a valid key has an encoding"))
}
