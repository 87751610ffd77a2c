//! The rows of crrl, by Thomas Pornin: for each, its most direct call that gives the same output.

use workers::{Inputs, Rows, each};

macro_rules! add_group {
    ($rows:ident, $group:ident) => {{
        use crrl::$group::{Point, PrivateKey, PublicKey, Scalar};
        /// The hash name of a message that is not pre-hashed.
        const RAW: &str = "";

        let name = |operation: &str| format!("{} {operation}", stringify!($group));
        let Inputs { secrets, other_secrets, messages } = Inputs::default();

        let keygen = |secret: &[u8; 32]| PrivateKey::from_scalar(&Scalar::decode_reduce(secret));
        let keys = each(|i| keygen(&secrets[i]));
        let sign = move |i: usize| keys[i].sign(RAW, &messages[i]);
        let signatures = each(sign);
        let public = each(|i| PublicKey::decode(&keys[i].public_key.encode()).unwrap());
        let scalars = each(|i| Scalar::decode_reduce(&secrets[i]));
        let elements = each(|i| Point::mulgen(&Scalar::decode_reduce(&other_secrets[i])));
        let encodings = each(|i| elements[i].encode());

        $rows.single(name("keygen"), move |i| keygen(&secrets[i]).public_key.encode(), |key| key);
        $rows.single(name("sign"), sign, |bytes| bytes.to_vec());
        $rows.single(
            name("verify"),
            move |i| public[i].verify(&signatures[i], RAW, &messages[i]),
            |valid| assert!(valid),
        );
        $rows.single(name("exchange"), move |i| keys[i].ECDH(&encodings[i]), |(shared, _)| shared);
        $rows.single(name("decode"), move |i| Point::decode(&encodings[i]).unwrap(), Point::encode);
        $rows.single(name("encode"), move |i| elements[i].encode(), |bytes| bytes);
        $rows.single(name("mul"), move |i| elements[i] * scalars[i], Point::encode);
        $rows.single(name("mul_base"), move |i| Point::mulgen(&scalars[i]), Point::encode);

        $rows.cold(name("cold sign"), sign);
        $rows.cold(name("cold verify"), move |i| {
            public[i].verify(&signatures[i], RAW, &messages[i])
        });

        // crrl has neither batches nor prepared keys, so these rows time its single calls.
        let by_one = move |i: usize| keys[0].sign(RAW, &messages[i]);
        let signed_by_one = each(by_one);
        for row in ["prepared verify"].into_iter().chain(workers::PREPARED_BATCHES) {
            let verify = move |i: usize| public[0].verify(&signed_by_one[i], RAW, &messages[i]);
            $rows.single(name(row), verify, |valid| assert!(valid));
        }
        for row in ["keygen", "verify", "decode", "encode"] {
            $rows.repeat(&name(row), name(&format!("batch {row}")));
        }
        $rows.single(name("batch sign"), by_one, |bytes| bytes.to_vec());
        $rows.single(
            name("batch exchange"),
            move |i| keys[0].ECDH(&encodings[i]),
            |(shared, _)| shared,
        );
        $rows.single(name("batch mul"), move |i| elements[i] * scalars[0], Point::encode);
        $rows.single(
            name("batch hash"),
            move |i| Point::hash_to_curve(RAW, &messages[i]),
            Point::encode,
        );

        let digest = move |i: usize| crrl::blake2s::Blake2s256::hash(&messages[i]);
        let wire = each(|i| (keys[i].public_key.encode(), keys[i].sign("blake2s", &digest(i))));
        $rows.single(
            name("batch verify_bytes"),
            move |i| {
                PublicKey::decode(&wire[i].0).unwrap().verify(&wire[i].1, "blake2s", &digest(i))
            },
            |valid| assert!(valid),
        );
    }};
}

fn main() {
    let mut rows = Rows::default();
    add_group!(rows, jq255e);
    add_group!(rows, jq255s);
    rows.serve("default");
}
