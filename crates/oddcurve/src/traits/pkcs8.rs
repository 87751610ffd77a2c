//! Keys in PKCS#8 (RFC 5958) and X.509's public-key form, for the schemes that have an object
//! identifier: Ed25519 and X25519 (RFC 8410), and P-224 (RFC 5480 and RFC 5915).
//!
//! Versions 1 and 2 are read, and version 1 is written, as OpenSSL does. A public key that comes
//! with a private one must be its own.

use pkcs8::der::AnyRef;
use pkcs8::der::Decode;
use pkcs8::spki::AssociatedAlgorithmIdentifier;
use pkcs8::{AlgorithmIdentifierRef, Error, KeyError, ObjectIdentifier, PrivateKeyInfoRef};
#[cfg(feature = "alloc")]
use pkcs8::{
    Document, EncodePrivateKey, EncodePublicKey, SecretDocument, SubjectPublicKeyInfoRef,
    der::{
        self, Encode,
        asn1::{BitStringRef, OctetStringRef},
    },
    spki,
};
#[cfg(any(feature = "alloc", feature = "p224"))]
use zeroize::Zeroizing;

const INVALID: Error = Error::KeyMalformed(KeyError::Invalid);

/// How one scheme's private key fills PKCS#8's `privateKey` field.
trait Private: AssociatedAlgorithmIdentifier<Params = AnyRef<'static>> + Sized {
    fn decode(field: &[u8]) -> Result<Self, Error>;
    fn has_public_key(&self, bytes: &[u8]) -> bool;
    #[cfg(feature = "alloc")]
    fn encode<'a>(&self, buffer: &'a mut [u8]) -> der::Result<&'a [u8]>;
}

fn expect_algorithm(
    found: &AlgorithmIdentifierRef<'_>,
    expected: &AlgorithmIdentifierRef<'_>,
) -> Result<(), pkcs8::spki::Error> {
    found.assert_algorithm_oid(expected.oid)?;
    match (found.oids()?.1, expected.oids()?.1) {
        (found, expected) if found == expected => Ok(()),
        (Some(oid), _) => Err(pkcs8::spki::Error::OidUnknown { oid }),
        (None, _) => Err(pkcs8::spki::Error::AlgorithmParametersMissing),
    }
}

fn with_public_key<K: Private>(key: K, stated: Option<&[u8]>) -> Result<K, Error> {
    let matches = stated.is_none_or(|bytes| key.has_public_key(bytes));
    if matches { Ok(key) } else { Err(Error::PublicKey(pkcs8::spki::Error::KeyMalformed)) }
}

#[cfg(feature = "alloc")]
fn public_key_der(algorithm: AlgorithmIdentifierRef<'_>, key: &[u8]) -> spki::Result<Document> {
    SubjectPublicKeyInfoRef { algorithm, subject_public_key: BitStringRef::from_bytes(key)? }
        .try_into()
}

/// `$public` gives the bytes of a key's public key.
macro_rules! private_key {
    ($key:ty, $algorithm:expr, $public:expr) => {
        impl AssociatedAlgorithmIdentifier for $key {
            type Params = AnyRef<'static>;

            const ALGORITHM_IDENTIFIER: AlgorithmIdentifierRef<'static> = $algorithm;
        }

        impl TryFrom<PrivateKeyInfoRef<'_>> for $key {
            type Error = Error;

            fn try_from(info: PrivateKeyInfoRef<'_>) -> Result<Self, Error> {
                expect_algorithm(&info.algorithm, &Self::ALGORITHM_IDENTIFIER)?;
                let key = Self::decode(info.private_key.as_bytes())?;
                with_public_key(key, info.public_key.map(|bits| bits.raw_bytes()))
            }
        }

        #[cfg(feature = "alloc")]
        impl EncodePrivateKey for $key {
            fn to_pkcs8_der(&self) -> Result<SecretDocument, Error> {
                let mut buffer = Zeroizing::new([0; 128]);
                let field = OctetStringRef::new(self.encode(&mut *buffer)?)?;
                PrivateKeyInfoRef::new(Self::ALGORITHM_IDENTIFIER, field).try_into()
            }
        }

        /// Encodes this key's public key.
        #[cfg(feature = "alloc")]
        impl EncodePublicKey for $key {
            fn to_public_key_der(&self) -> spki::Result<Document> {
                public_key_der(Self::ALGORITHM_IDENTIFIER, &$public(self))
            }
        }
    };
}

/// RFC 8410, section 7: the key is an octet string.
#[cfg(any(feature = "ed25519", feature = "x25519"))]
macro_rules! curve25519_key {
    ($key:ty, $oid:literal, $public:expr) => {
        private_key!(
            $key,
            AlgorithmIdentifierRef { oid: ObjectIdentifier::new_unwrap($oid), parameters: None },
            $public
        );

        impl Private for $key {
            fn decode(field: &[u8]) -> Result<Self, Error> {
                // The parser's own error could quote a byte of the key.
                let bytes =
                    <&pkcs8::der::asn1::OctetStringRef>::from_der(field).or(Err(INVALID))?;
                Self::from_bytes(bytes.as_bytes()).or(Err(INVALID))
            }

            fn has_public_key(&self, bytes: &[u8]) -> bool {
                $public(self) == bytes
            }

            #[cfg(feature = "alloc")]
            fn encode<'a>(&self, buffer: &'a mut [u8]) -> der::Result<&'a [u8]> {
                let bytes = Zeroizing::new(self.to_bytes());
                OctetStringRef::new(&*bytes)?.encode_to_slice(buffer)
            }
        }
    };
}

#[cfg(feature = "x25519")]
curve25519_key!(crate::x25519::ExchangeKey, "1.3.101.110", Self::public_key);

#[cfg(feature = "ed25519")]
const _: () = {
    use pkcs8::{SubjectPublicKeyInfoRef, spki};

    use crate::ed25519::{SigningKey, VerifyingKey};

    curve25519_key!(SigningKey, "1.3.101.112", |key: &SigningKey| key.verifying_key().to_bytes());

    /// Decodes under `Rules::Strict`.
    impl TryFrom<SubjectPublicKeyInfoRef<'_>> for VerifyingKey {
        type Error = spki::Error;

        fn try_from(info: SubjectPublicKeyInfoRef<'_>) -> spki::Result<Self> {
            expect_algorithm(&info.algorithm, &SigningKey::ALGORITHM_IDENTIFIER)?;
            let key = info.subject_public_key.as_bytes().map(Self::from_bytes);
            key.and_then(Result::ok).ok_or(spki::Error::KeyMalformed)
        }
    }

    #[cfg(feature = "alloc")]
    impl EncodePublicKey for VerifyingKey {
        fn to_public_key_der(&self) -> spki::Result<Document> {
            public_key_der(SigningKey::ALGORITHM_IDENTIFIER, &self.to_bytes())
        }
    }
};

#[cfg(feature = "p224")]
const _: () = {
    use pkcs8::der::Tag;
    use sec1::{EcParameters, EcPrivateKey};

    use crate::p224::ExchangeKey;

    const CURVE: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.132.0.33");
    const ALGORITHM: AlgorithmIdentifierRef<'static> = AlgorithmIdentifierRef {
        oid: ObjectIdentifier::new_unwrap("1.2.840.10045.2.1"),
        parameters: match AnyRef::new(Tag::ObjectIdentifier, CURVE.as_bytes()) {
            Ok(curve) => Some(curve),
            Err(_) => unreachable!(),
        },
    };

    private_key!(ExchangeKey, ALGORITHM, Self::public_key);

    impl Private for ExchangeKey {
        fn decode(field: &[u8]) -> Result<Self, Error> {
            let info = EcPrivateKey::from_der(field).or(Err(INVALID))?;
            if info.parameters.is_some_and(|curve| curve != EcParameters::NamedCurve(CURVE)) {
                return Err(Error::ParametersMalformed);
            }
            // Some writers drop the scalar's leading zeros, and some add one as a sign.
            let digits = match info.private_key {
                signed if signed.len() == 29 && signed[0] == 0 => &signed[1..],
                digits => digits,
            };
            let mut scalar = Zeroizing::new([0; 28]);
            let zeros = scalar.len().checked_sub(digits.len()).ok_or(KeyError::TooLong)?;
            scalar[zeros..].copy_from_slice(digits);
            with_public_key(Self::from_bytes(&*scalar).or(Err(INVALID))?, info.public_key)
        }

        fn has_public_key(&self, bytes: &[u8]) -> bool {
            self.public_key() == bytes || self.compressed_public_key() == bytes
        }

        #[cfg(feature = "alloc")]
        fn encode<'a>(&self, buffer: &'a mut [u8]) -> der::Result<&'a [u8]> {
            let (private_key, public) = (&*Zeroizing::new(self.to_bytes()), self.public_key());
            let info = EcPrivateKey { private_key, parameters: None, public_key: Some(&public) };
            info.encode_to_slice(buffer)
        }
    }
};
