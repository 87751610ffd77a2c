//! Our rows. Their order here is their order in the report.

use oddcurve::double_odd::{
    Element, ExchangeKey, Group, Jq255e, Jq255s, Message, Scalar, SigningKey, VerifyingKey,
};
use workers::{Inputs, Rows, each};

fn add_group<G: Group>(rows: &mut Rows) {
    let name = |operation| format!("{} {operation}", G::NAME);
    let Inputs { secrets, other_secrets, messages } = Inputs::default();

    let keygen = |secret| SigningKey::<G>::from_random_bytes(secret).unwrap();
    let keys = each(|i| keygen(&secrets[i]));
    let sign = move |i: usize| keys[i].sign_message(Message::raw(&messages[i]), &[]);
    let signatures = each(sign);
    let public =
        each(|i| VerifyingKey::<G>::from_bytes(&keys[i].verifying_key().to_bytes()).unwrap());
    let exchange_keys = each(|i| ExchangeKey::<G>::from_random_bytes(&secrets[i]).unwrap());
    let scalars = each(|i| Scalar::<G>::from_bytes_reduced(&secrets[i]));
    let elements = each(|i| Element::<G>::mul_base(&Scalar::from_bytes_reduced(&other_secrets[i])));
    let encodings = each(|i| elements[i].to_bytes());
    let encode = |element: Element<G>| element.to_bytes();

    rows.single(name("keygen"), move |i| keygen(&secrets[i]).verifying_key().to_bytes(), |key| key);
    rows.single(name("sign"), move |i| sign(i).to_bytes(), |bytes| bytes.as_ref().to_vec());
    rows.single(
        name("verify"),
        move |i| public[i].verify_message(Message::raw(&messages[i]), &signatures[i]),
        |verdict| verdict.unwrap(),
    );
    rows.single(
        name("exchange"),
        move |i| exchange_keys[i].exchange(&encodings[i]),
        |shared| *shared.unwrap().as_bytes(),
    );
    rows.single(name("decode"), move |i| Element::from_bytes(&encodings[i]).unwrap(), encode);
    rows.single(name("encode"), move |i| elements[i].to_bytes(), |bytes| bytes);
    rows.single(name("mul"), move |i| elements[i] * scalars[i], encode);
    rows.single(name("mul_base"), move |i| Element::mul_base(&scalars[i]), encode);
}

fn main() {
    let mut rows = Rows::default();
    add_group::<Jq255e>(&mut rows);
    add_group::<Jq255s>(&mut rows);
    rows.serve(oddcurve::backend_name());
}
