//! The library under other people's code, one topic a file.

mod fields;
mod frost;
mod key_files;
mod noise;
mod oprf;
mod secret_sharing;
mod serialization;
mod signing;

fn rng() -> rand_chacha::ChaCha8Rng {
    rand_core::SeedableRng::seed_from_u64(255)
}
