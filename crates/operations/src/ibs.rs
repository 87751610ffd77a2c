//! Identity-based signatures. Identities, messages and seeds are secret too, but for their lengths,
//! except in the import of a user's key: that takes variable time in P0, R and the identity.

use core::hint::black_box;

use oddcurve::Error;
use oddcurve::ibs::{Group, MasterKey, MasterPublicKey, Signature, UserKey, batch};

use crate::{
    Check, SIGNED, Scheme, Secret, any_length, each, enough, only_signed_data_passes, operations,
    reader,
};

const IDENTITY: &[u8] = b"device 17";

pub const fn scheme<G: Group>(name: &'static str) -> Scheme {
    Scheme { name, on_secrets: on_secrets::<G>, on_public_data: Some(verification::<G>) }
}

fn on_secrets<G: Group>(secret: &Secret, check: Check) -> Result<(), Error> {
    let [a, b] = secret.halves();
    let (identity, seed, data) = (any_length(a), any_length(b), any_length(&secret.0));
    // A scalar in every group, and not zero.
    let mut scalar = secret.key_randomness();
    scalar[31] &= 0x0f;
    let master = MasterKey::<G>::from_bytes(&scalar)?;
    let user = master.extract(identity);

    // With the public part fixed, only one s is right. Valgrind takes it for a secret all the same.
    let fixed = MasterKey::<G>::from_bytes(&[1; 32])?;
    let (public, mut right) = (fixed.public_key(), fixed.extract(IDENTITY).to_bytes());
    let mut wrong = right;
    wrong[32..].copy_from_slice(&scalar);
    right[32..].iter_mut().zip(a).for_each(|(s, &byte)| *s ^= black_box(byte) ^ byte);
    UserKey::from_bytes(&public, IDENTITY, &right)?;

    operations! { check;
        #[cfg(feature = "hosted")]
        "MasterKey::generate" => MasterKey::<G>::generate();
        "MasterKey::from_random_bytes" => MasterKey::<G>::from_random_bytes(a);
        "MasterKey::from_bytes" => MasterKey::<G>::from_bytes(any_length(&scalar));
        "MasterKey::to_bytes, public_key, clone" => (master.to_bytes(), master.public_key(), master.clone());
        "MasterKey::extract" => master.extract(identity);
        "MasterKey::extract_with_seed" => master.extract_with_seed(identity, seed);
        #[cfg(feature = "hosted")]
        "MasterKey::try_extract_with_seed (public)" => master.try_extract_with_seed(identity, seed);
        #[cfg(feature = "hosted")]
        "MasterKey::extract (long identity)" => master.extract(secret.long_message().as_flattened()).to_bytes();
        "UserKey::from_bytes" => UserKey::from_bytes(&public, IDENTITY, any_length(&right));
        "UserKey::from_bytes (wrong key)" => UserKey::from_bytes(&public, IDENTITY, any_length(&wrong));
        "UserKey::to_bytes, identity, master_public_key, clone" =>
            (user.to_bytes(), *user.identity(), user.master_public_key(), user.clone());
        "UserKey::sign" => user.sign(data).to_bytes();
        "UserKey::sign_with_seed, try_sign_with_seed" => user.sign_with_seed(data, seed);
        #[cfg(feature = "hosted")]
        "UserKey::sign (long)" => user.sign(secret.long_message().as_flattened());
        "UserKey::sign_in_two_passes" => user.sign_in_two_passes(seed, reader(data));
        "batch::sign, try_sign" => each(&enough([data, seed]), |messages| batch::sign(&user, messages));
    }
    Ok(())
}

fn verification<G: Group>() -> Result<bool, Error> {
    let (master, identity) = (MasterKey::<G>::from_bytes(&[1; 32])?, any_length(IDENTITY));
    let bytes = master.extract(identity).sign(SIGNED).to_bytes();
    let bytes = any_length(&bytes);
    let key = MasterPublicKey::<G>::from_bytes(any_length(&master.public_key().to_bytes()))?;
    let signature = Signature::from_bytes(bytes)?;
    #[cfg(feature = "hosted")]
    let (prepared, device) = (key.prepare(), key.prepare_device(identity, &signature));
    Ok(only_signed_data_passes(|data| {
        let mut verifier = key.verifier(identity, &signature);
        verifier.update(data);
        [
            key.verify(identity, data, &signature).is_ok(),
            verifier.finish().is_ok(),
            batch::verify_all(enough([(&key, identity, data, &signature)])).is_ok(),
            batch::verify_bytes(&key, enough([(identity, data, bytes)])).eq(enough([Ok(())])),
            #[cfg(feature = "hosted")]
            prepared.verify(identity, data, &signature).is_ok(),
            #[cfg(feature = "hosted")]
            batch::verify_prepared_each(enough([(&device, data, bytes)])).eq(enough([Ok(())])),
            #[cfg(feature = "hosted")]
            batch::verify_prepared(&prepared, enough([(identity, data, &signature)]))
                .eq(enough([Ok(())])),
        ]
    }))
}
