//! Prepared keys and devices of any scheme, behind one trait.

use core::any::Any;

use arrayvec::ArrayVec;
use oddcurve_facade::batch::{CHUNK, fill, unanswered};
use oddcurve_facade::{Options, PreparedKey, Result, Verify, same_scheme};

/// A key, and the data and the signature that it is to verify.
pub type Claim<'a> = (&'a dyn Prepared, [&'a [u8]; 2]);

pub trait Prepared: Verify + Any {
    /// Judges those claims of a chunk whose keys are [`alike`] with this one.
    fn batch(&self, claims: &[Claim<'_>], options: &Options<'_>, verdicts: &mut [Result]);
}

impl<K: PreparedKey> Prepared for K {
    fn batch(&self, claims: &[Claim<'_>], options: &Options<'_>, verdicts: &mut [Result]) {
        let mut keys = ArrayVec::<_, CHUNK>::new();
        let (mut items, mut places) = (ArrayVec::<_, CHUNK>::new(), ArrayVec::<_, CHUNK>::new());
        for (&(key, item), place) in claims.iter().zip(verdicts) {
            if let (true, Ok(key)) = (alike(self, key), same_scheme::<K>(key)) {
                keys.push(key);
                items.push(item);
                places.push(place);
            }
        }
        let found = &mut [const { unanswered() }; CHUNK][..items.len()];
        let call = K::verify_each(keys.into_iter(), &items, options, found);
        fill(places, found.iter().map(|verdict| call.and(*verdict)));
    }
}

/// Whether two keys can share one of the library's batches.
fn alike(a: &dyn Prepared, b: &dyn Prepared) -> bool {
    (a as &dyn Any).type_id() == (b as &dyn Any).type_id() && a.decoded_by() == b.decoded_by()
}

/// Judges a chunk, with one batch for each kind of key in it. Without options, each key follows the
/// rules that decoded it.
pub fn verify_chunk(claims: &[Claim<'_>], options: Option<Options<'_>>, verdicts: &mut [Result]) {
    for (index, &(key, _)) in claims.iter().enumerate() {
        if !claims[..index].iter().any(|&(earlier, _)| alike(earlier, key)) {
            let own = Options { rules: key.decoded_by(), ..Options::default() };
            key.batch(claims, &options.unwrap_or(own), verdicts);
        }
    }
}
