//! The elements that the scheme publishes.

use super::Group;
use crate::Error;
use crate::backend::declassify;
use crate::curve::engine;
use crate::curve::model::Model;
use crate::error::exactly;
use crate::group::{Integer, Point, non_identity};

/// The encoding of k G, which thereby becomes public.
#[cfg_attr(tiny, inline(never))]
pub fn commit<G: Group>(k: &Integer<G>) -> [u8; 32] {
    declassify(G::encode(&engine::mul_base::<G::Model>(k)))
}

/// A public element other than the identity, with its encoding.
#[derive(Clone, Copy)]
pub struct Public<G: Group> {
    pub point: Point<G>,
    pub bytes: [u8; 32],
}

impl<G: Group> Public<G> {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let bytes = exactly(bytes)?;
        Ok(Self { point: non_identity::<G>(G::decode(bytes))?, bytes: *bytes })
    }

    /// k G, for k other than 0. The point comes from the encoding, since the coordinates that a
    /// multiplication leaves tell something of k.
    pub fn of_secret(k: &Integer<G>) -> Self {
        let bytes = commit::<G>(k);
        Self { point: G::decode(&bytes).unwrap_or(G::Model::IDENTITY), bytes }
    }
}
