//! ristretto255 as a [`Scheme`]: a group to time, with no keys.

use oddcurve::Error;
use oddcurve::ristretto255::{Element, Scalar};

use super::Scheme;
use super::timing::{Timings, from_seeds, time_each};

pub struct Ristretto255;

impl Scheme for Ristretto255 {
    fn name(&self) -> &'static str {
        "ristretto255"
    }

    fn timings(&self) -> Result<Timings, Error> {
        let scalars = from_seeds(|seed| Ok(Scalar::from_bytes_reduced(&seed)))?;
        let element = Element::mul_base(&scalars[0]);
        Ok(Timings {
            mul: time_each(&scalars, |&k| Ok(element * k))?,
            mul_base: time_each(&scalars, |k| Ok(Element::mul_base(k)))?,
            ..Timings::default()
        })
    }
}
