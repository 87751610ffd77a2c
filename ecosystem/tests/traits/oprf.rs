//! The `voprf` crate on our ristretto255: RFC 9497's vectors, and against the crate's own group.

use generic_array::GenericArray;
use generic_array::typenum::U32;
use oddcurve::ristretto255::{Element, Scalar};
use oddcurve::subtle::Choice;
use rand_core_0_9::{CryptoRng, RngCore, TryCryptoRng, impls};
use serde_json::Value;
use voprf::{
    BlindedElement, CipherSuite, Error, EvaluationElement, Group, InternalError, OprfClient,
    OprfServer, PoprfClient, PoprfServer, Proof, Ristretto255 as Theirs, VoprfClient, VoprfServer,
};

struct Ours;

impl CipherSuite for Ours {
    const ID: &'static str = "ristretto255-SHA512";

    type Group = Self;
    type Hash = sha2_0_10::Sha512;
}

/// The hash function `H` is always the suite's.
impl Group for Ours {
    type Elem = Element;
    type ElemLen = U32;
    type Scalar = Scalar;
    type ScalarLen = U32;

    fn hash_to_curve<H>(input: &[&[u8]], dst: &[&[u8]]) -> Result<Element, InternalError> {
        Element::hash_to_group(&dst.concat(), &input.concat()).or(Err(InternalError::Input))
    }

    fn hash_to_scalar<H>(input: &[&[u8]], dst: &[&[u8]]) -> Result<Scalar, InternalError> {
        Scalar::hash_to_scalar(&dst.concat(), &input.concat()).or(Err(InternalError::Input))
    }

    fn base_elem() -> Element {
        Element::GENERATOR
    }

    fn identity_elem() -> Element {
        Element::IDENTITY
    }

    fn serialize_elem(element: Element) -> GenericArray<u8, U32> {
        element.to_bytes().into()
    }

    fn deserialize_elem(bytes: &[u8]) -> voprf::Result<Element> {
        Element::from_bytes_non_identity(bytes).or(Err(Error::Deserialization))
    }

    fn random_scalar<R: TryCryptoRng>(rng: &mut R) -> voprf::Result<Scalar> {
        let mut bytes = [0; 64];
        rng.try_fill_bytes(&mut bytes).or(Err(Error::Rng))?;
        Ok(Scalar::from_uniform_bytes(&bytes))
    }

    fn invert_scalar(scalar: Scalar) -> Scalar {
        scalar.invert()
    }

    fn is_zero_scalar(scalar: Scalar) -> Choice {
        scalar.is_zero()
    }

    fn serialize_scalar(scalar: Scalar) -> GenericArray<u8, U32> {
        scalar.to_bytes().into()
    }

    fn deserialize_scalar(bytes: &[u8]) -> voprf::Result<Scalar> {
        let scalar = Scalar::try_from(bytes).ok().filter(|scalar| *scalar != Scalar::ZERO);
        scalar.ok_or(Error::Deserialization)
    }
}

/// A generator from which either group draws this scalar.
struct Giving(Vec<u8>);

impl RngCore for Giving {
    fn next_u32(&mut self) -> u32 {
        impls::next_u32_via_fill(self)
    }

    fn next_u64(&mut self) -> u64 {
        impls::next_u64_via_fill(self)
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        bytes.fill(0);
        bytes[..32].copy_from_slice(&self.0);
    }
}

impl CryptoRng for Giving {}

/// A vector's field, with a value for each item of its batch.
fn each(field: &Value) -> Vec<Vec<u8>> {
    field.as_str().unwrap().split(',').map(|item| hex::decode(item).unwrap()).collect()
}

fn one(field: &Value) -> Vec<u8> {
    hex::decode(field.as_str().unwrap()).unwrap()
}

#[track_caller]
fn assert_each<T: AsRef<[u8]>>(found: impl IntoIterator<Item = T>, field: &Value) {
    assert_eq!(Vec::from_iter(found.into_iter().map(|item| item.as_ref().to_vec())), each(field));
}

/// The states and the messages of a vector's clients.
macro_rules! blinded {
    ($client:ident, $vector:ident) => {{
        let inputs = each(&$vector["Input"]).into_iter().zip(each(&$vector["Blind"]));
        let (states, messages): (Vec<_>, Vec<_>) = inputs
            .map(|(input, blind)| $client::<Ours>::blind(&input, &mut Giving(blind)).unwrap())
            .map(|blinded| (blinded.state, blinded.message))
            .unzip();
        assert_each(messages.iter().map(BlindedElement::serialize), &$vector["BlindedElement"]);
        (states, messages)
    }};
}

fn base_mode(suite: &Value, vector: &Value) {
    let server =
        OprfServer::<Ours>::new_from_seed(&one(&suite["seed"]), &one(&suite["keyInfo"])).unwrap();
    assert_each([server.serialize()], &suite["skSm"]);
    let (states, messages) = blinded!(OprfClient, vector);
    let evaluated = server.blind_evaluate(&messages[0]);
    assert_each([evaluated.serialize()], &vector["EvaluationElement"]);
    assert_each(states[0].finalize(&one(&vector["Input"]), &evaluated), &vector["Output"]);
}

fn verifiable_mode(suite: &Value, vector: &Value) {
    let server =
        VoprfServer::<Ours>::new_from_seed(&one(&suite["seed"]), &one(&suite["keyInfo"])).unwrap();
    let public = server.get_public_key();
    assert_each([public.to_bytes()], &suite["pkSm"]);
    let (states, messages) = blinded!(VoprfClient, vector);
    let rng = &mut Giving(one(&vector["Proof"]["r"]));
    let evaluated = server.batch_blind_evaluate(rng, &messages).unwrap();
    let (elements, proof) = (evaluated.messages, evaluated.proof);
    assert_each(elements.iter().map(EvaluationElement::serialize), &vector["EvaluationElement"]);
    assert_each([proof.serialize()], &vector["Proof"]["proof"]);
    let inputs = each(&vector["Input"]);
    let outputs = VoprfClient::batch_finalize(&inputs, &states, &elements, &proof, public);
    assert_each(outputs.unwrap().map(Result::unwrap), &vector["Output"]);
}

fn partially_oblivious_mode(suite: &Value, vector: &Value) {
    let server =
        PoprfServer::<Ours>::new_from_seed(&one(&suite["seed"]), &one(&suite["keyInfo"])).unwrap();
    let (public, info) = (server.get_public_key(), one(&vector["Info"]));
    assert_each([public.to_bytes()], &suite["pkSm"]);
    let (states, messages) = blinded!(PoprfClient, vector);
    let rng = &mut Giving(one(&vector["Proof"]["r"]));
    let evaluated = server.batch_blind_evaluate(rng, &messages, Some(&info)).unwrap();
    let (elements, proof) = (evaluated.messages, evaluated.proof);
    assert_each(elements.iter().map(EvaluationElement::serialize), &vector["EvaluationElement"]);
    assert_each([proof.serialize()], &vector["Proof"]["proof"]);
    let inputs = each(&vector["Input"]);
    let inputs = inputs.iter().map(Vec::as_slice);
    let outputs =
        PoprfClient::batch_finalize(inputs, &states, &elements, &proof, public, Some(&info));
    assert_each(outputs.unwrap().map(Result::unwrap), &vector["Output"]);
}

#[test]
#[ignore = "needs ODDCURVE_VECTORS"]
fn rfc_9497() {
    let folder = std::env::var_os("ODDCURVE_VECTORS").expect("ODDCURVE_VECTORS is not set");
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let file = std::fs::read(root.join(folder).join("rfc9497-ristretto255.json")).unwrap();
    let mut counts = [0; 3];
    for suite in serde_json::from_slice::<Vec<Value>>(&file).unwrap() {
        let mode = suite["mode"].as_u64().unwrap() as usize;
        for vector in suite["vectors"].as_array().unwrap() {
            [base_mode, verifiable_mode, partially_oblivious_mode][mode](&suite, vector);
            counts[mode] += 1;
        }
    }
    assert_eq!(counts, [2, 3, 3]);
}

#[test]
fn our_client_checks_the_proof_of_their_server() {
    let server = VoprfServer::<Theirs>::new_from_seed(&[1; 32], b"key").unwrap();
    let public = Element::from_bytes(&Theirs::serialize_elem(server.get_public_key())).unwrap();
    let client = VoprfClient::<Ours>::blind(b"input", &mut Giving(vec![2; 32])).unwrap();

    let request = BlindedElement::deserialize(&client.message.serialize()).unwrap();
    let response = server.blind_evaluate(&mut Giving(vec![3; 32]), &request);
    let element = EvaluationElement::deserialize(&response.message.serialize()).unwrap();
    let proof = Proof::deserialize(&response.proof.serialize()).unwrap();

    let output = |public| client.state.finalize(b"input", &element, &proof, public);
    assert_eq!(output(public), server.evaluate(b"input"));
    assert_eq!(output(public.double()), Err(Error::ProofVerification));
}

#[test]
fn both_hash_alike_under_tags_of_any_length() {
    type Hash = sha2_0_10::Sha512;
    for (dst, data) in [(1, 0), (16, 200), (255, 1), (256, 1), (1000, 1000)] {
        let (dst, data) = (vec![b'T'; dst], vec![7; data]);
        let theirs = Theirs::hash_to_curve::<Hash>(&[&data], &[&dst]).unwrap();
        assert_eq!(Element::hash_to_group(&dst, &data).unwrap().to_bytes(), theirs.compress().0);
        let theirs = Theirs::hash_to_scalar::<Hash>(&[&data], &[&dst]).unwrap();
        assert_eq!(Scalar::hash_to_scalar(&dst, &data).unwrap().to_bytes(), theirs.to_bytes());
    }
}
