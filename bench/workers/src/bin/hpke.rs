//! The rows of the `hpke` crate, by Michael Rosenberg.

use hpke::aead::{AeadTag, ChaCha20Poly1305};
use hpke::kdf::HkdfSha256;
use hpke::kem::X25519HkdfSha256 as X25519;
use hpke::{Deserializable, Kem, OpModeR, OpModeS, Serializable};
use workers::{Inputs, PLAINTEXT_BYTES, Rows, each, plaintext};

fn main() {
    let mut rows = Rows::default();
    let Inputs { secrets, messages, .. } = Inputs::default();
    let key: &_ =
        Box::leak(Box::new(<X25519 as Kem>::PrivateKey::from_bytes(&secrets[0]).unwrap()));
    let public = X25519::sk_to_pk(key).to_bytes();

    let seal = move |i: usize| {
        let (public, mut text) =
            (Deserializable::from_bytes(&public).unwrap(), plaintext(&messages[i]));
        let (enc, tag) = hpke::single_shot_seal_inout_detached::<
            ChaCha20Poly1305,
            HkdfSha256,
            X25519,
        >(&OpModeS::Base, &public, b"", text.as_mut_slice().into(), b"")
        .unwrap();
        (enc.to_bytes(), text, tag.to_bytes())
    };
    let open = move |(enc, mut text, tag): (&[u8], [u8; PLAINTEXT_BYTES], &[u8])| {
        let (enc, tag) =
            (Deserializable::from_bytes(enc).unwrap(), AeadTag::from_bytes(tag).unwrap());
        hpke::single_shot_open_inout_detached::<ChaCha20Poly1305, HkdfSha256, X25519>(
            &OpModeR::Base,
            key,
            &enc,
            b"",
            text.as_mut_slice().into(),
            b"",
            &tag,
        )
        .unwrap();
        text
    };
    let sealed = each(seal);
    rows.single("x25519 seal".into(), seal, move |(enc, text, tag)| open((&enc, text, &tag)));
    rows.single(
        "x25519 open".into(),
        move |i| open((&sealed[i].0, sealed[i].1, &sealed[i].2)),
        |text| text,
    );
    rows.repeat("x25519 open", "x25519 batch open".into());
    rows.serve("default");
}
