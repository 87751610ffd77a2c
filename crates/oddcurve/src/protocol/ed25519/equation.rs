//! The equation S B = R + k A with R decoded, alone and among many.

use core::iter::zip;

use super::{Integer, Rules};
use crate::Error;
use crate::curve::edwards::{Affine, Edwards, Order, Stored};
use crate::curve::lattice::{Ratio, odd_ratio_vartime};
use crate::curve::model::Model;
use crate::curve::{CHUNK, Chunk, Long, engine};
use crate::protocol::hash::Hasher;
use crate::protocol::sha512::Sha512;

#[derive(Clone, Copy)]
pub struct Equation {
    pub a: Affine,
    pub r: Affine,
    pub k: Integer,
    pub s: Integer,
    pub rules: Rules,
}

/// The terms of v (S B - R - k A), where k = u/v. It takes half as many doublings, and has the
/// order of S B - R - k A itself, so it gives the same verdict under all rules.
struct Halved {
    /// -R and ∓A.
    points: [Stored; 2],
    ratio: Ratio<Order>,
    /// v S.
    base: Integer,
}

impl Halved {
    fn new(Equation { a, r, k, s, .. }: &Equation) -> Self {
        let ratio = odd_ratio_vartime(k);
        let a = if ratio.negative { a.extend() } else { Edwards::neg(&a.extend()) };
        Self { points: [Edwards::neg(&r.extend()), a], base: ratio.denominator.mul(s), ratio }
    }

    fn products(&self) -> [(&Stored, &Integer); 2] {
        [(&self.points[0], &self.ratio.denominator), (&self.points[1], &self.ratio.numerator)]
    }
}

impl Equation {
    pub fn verdict(&self) -> Result<(), Error> {
        let halved = Halved::new(self);
        self.rules.judge_difference(&engine::mul_add_base_vartime::<Edwards, 2, 6>(
            &halved.products(),
            &halved.base,
        ))
    }

    #[inline]
    pub fn verdicts(equations: &[&Self]) -> Chunk<Result<(), Error>> {
        let halved: Chunk<_> = equations.iter().map(|equation| Halved::new(equation)).collect();
        let sums: Chunk<_> =
            halved.iter().map(|halved| (halved.products(), &halved.base)).collect();
        let differences = engine::mul_add_base_each_vartime::<Edwards, 2, 6>(&sums);
        zip(equations, &differences)
            .map(|(equation, difference)| equation.rules.judge_difference(difference))
            .collect()
    }

    /// Whether one random combination shows that all of them hold under their rules. If it does not,
    /// each needs its own verdict.
    ///
    /// The multipliers have 128 bits, and come from a hash of all the equations. So whoever chose
    /// them cannot make two errors cancel, but with a chance of 2^-128 for each hash. Without the
    /// cofactor an error of small order would vanish half the time, so those rules are never tried.
    #[inline]
    pub fn hold_together(equations: &[&Self]) -> bool {
        let cofactored = equations.iter().all(|equation| equation.rules.is_cofactored());
        if !cofactored || equations.len() < engine::fewest_to_combine() {
            return false;
        }
        let mut base = Integer::ZERO;
        let terms: Long<_> = zip(equations, multipliers(equations))
            .map(|(Self { a, r, k, s, .. }, z)| {
                base = base.sub(&z.mul(s));
                [(r.extend(), z), (a.extend(), z.mul(k))]
            })
            .collect();
        let sum = engine::multiscalar_vartime::<Edwards>(
            terms.as_flattened().iter().map(|(p, z)| (p, z)),
        );
        // All cofactored rules have the same equation.
        Rules::Zip215
            .judge_difference(&engine::add::<Edwards>(&sum, &engine::mul_base::<Edwards>(&base)))
            .is_ok()
    }
}

/// k is a hash of A and R, so it stands for them: other points with the same k take a collision.
#[inline]
fn multipliers(equations: &[&Equation]) -> impl Iterator<Item = Integer> {
    let mut hasher = Sha512::default();
    hasher.update(b"oddcurve Ed25519 batch multipliers");
    for Equation { k, s, .. } in equations {
        hasher.update([k.to_bytes(), s.to_bytes()].as_flattened());
    }
    let seed = hasher.finish();
    let hashes = (0u64..).step_by(8).flat_map(move |first| {
        let counters: [_; 8] = core::array::from_fn(|i| (first + i as u64).to_le_bytes());
        Sha512::hash_each(counters.iter().take(CHUNK).map(|counter| [seed.as_flattened(), counter]))
    });
    hashes.flat_map(|bytes| {
        let quarter = move |i: usize| u128::from_le_bytes(bytes.as_flattened().as_chunks().0[i]);
        (0..4).map(quarter).map(Integer::from_u128)
    })
}
