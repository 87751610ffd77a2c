//! The calls behind a group's symbol.

use oddcurve_facade::batch::Items;
use oddcurve_facade::group::{self, AnyScalar, ElementSource, Group, ScalarSource};
use oddcurve_facade::{Bytes, Result, same_scheme};

use crate::api::types::{oddcurve_element, oddcurve_scalar};
use crate::opaque::{get, put};

/// The factors of a sum. There are as many of each.
pub type Terms<'a> = (&'a [oddcurve_element], &'a [oddcurve_scalar]);

type Encodings<'a> = &'a mut [Result<Bytes>];

pub struct oddcurve_group_calls {
    pub element: fn(&mut oddcurve_element, ElementSource<'_>) -> Result,
    pub scalar: fn(&mut oddcurve_scalar, ScalarSource<'_>) -> Result,
    /// The last argument says whether the time may depend on the scalars.
    pub sum: fn(&mut oddcurve_element, Terms<'_>, bool) -> Result,
    pub mul_each: fn(&dyn AnyScalar, Items<'_, 1>, Encodings<'_>) -> Result,
    pub hash_each: fn(&[u8], Items<'_, 1>, Encodings<'_>),
    pub derive_each: fn(Items<'_, 1>, Encodings<'_>) -> Result,
}

impl oddcurve_group_calls {
    pub const fn of<G: Group>() -> Self {
        Self {
            element: |object, source| put(object, G::element(source)?),
            scalar: |object, source| put(object, G::scalar(source)?),
            sum: sum::<G>,
            mul_each: |k, items, products| {
                G::mul_each(same_scheme(k)?, items, products);
                Ok(())
            },
            hash_each: G::hash_each,
            derive_each: G::derive_each,
        }
    }
}

fn sum<G: Group>(object: &mut oddcurve_element, terms: Terms<'_>, vartime: bool) -> Result {
    // SAFETY: both are references to whole objects, which outlive this call.
    let term =
        |(p, k): (&oddcurve_element, &oddcurve_scalar)| unsafe { Result::Ok((get(p)?, get(k)?)) };
    let terms = terms.0.iter().zip(terms.1).map(term);
    terms.clone().try_for_each(|term| term.map(drop))?;
    // The line above shows that this leaves out no term.
    put(object, group::sum::<G>(terms.filter_map(Result::ok), vartime)?)
}
