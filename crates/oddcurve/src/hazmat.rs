//! Internals for this repository's generators, proofs and formula laboratory. They are outside the
//! compatibility promise: any release may change or remove them.

pub use crate::backend::contract::{Arithmetic, Prime};
pub use crate::backend::fused::{Elements, Formula, flatten};
pub use crate::backend::u256::U256;
pub use crate::backend::valgrind::request as valgrind_request;
use crate::curve::double_odd::{Affine, Curve, CurveE, CurveS, encoding, ladder};
use crate::field::Gf;

/// What `checks/proofs` needs besides.
#[cfg(all(feature = "p224", feature = "x25519"))]
pub mod proofs {
    pub use crate::backend::contract::{Backend, Pack};
    pub use crate::backend::p224::Montgomery;
    pub use crate::backend::{Mask, Mix, Quad};
    pub use crate::curve::engine::p224::{Visitor, visit_serial};
    pub use crate::curve::recital::{Listener, recite};
}

/// The backend that runs on every processor of the target: assembly on Cortex-M.
pub type Portable = crate::backend::Portable;
/// An integer modulo `P`, on that backend.
pub type FieldElement<P> = Gf<Portable, P>;

/// The prime of curve e.
pub type PrimeE = CurveE;
/// The prime of curve s.
pub type PrimeS = CurveS;
/// The prime 2^255 - 19.
#[cfg(curve25519)]
pub type Prime25519 = crate::curve::edwards::Edwards;

/// Reaches every fused formula, with operands that mean nothing.
pub fn run_formulas<B: Arithmetic>() {
    double_odd::<B, CurveE>();
    double_odd::<B, CurveS>();
    #[cfg(curve25519)]
    edwards::<B>();
    #[cfg(feature = "x25519")]
    {
        use crate::curve::montgomery::ladder::{Operands, step};
        let (mut rung, operands) = Operands::<B>::start(Gf::small(9));
        step(&mut rung, &operands);
    }
}

fn double_odd<B: Arithmetic, C: Curve>() {
    let affine = Affine::<B, C> { e: Gf::small(1), u: Gf::small(0) };
    let point = affine.extend();
    point.add(&point).double_times(0);
    point.add_affine(&affine).double_times(1);
    point.add(&point).add_affine(&affine);
    point.double_times(1);
    encoding::quartic(&point.u, &point.z);
    let mut pair = [ladder::Fraction { t: point.t, z: point.z }; 2];
    ladder::step(&mut pair, &point.t);
    ladder::recover(&pair, &affine);
}

#[cfg(curve25519)]
fn edwards<B: Arithmetic>() {
    use crate::curve::edwards::Point;
    let point = Point::<B>::from_limbs([B::splat::<Prime25519>(&U256::ONE); 4]);
    let cached = point.cached();
    let niels = cached.numerators;
    point.add(&point).double_times(1);
    point.add_niels(&niels).add_niels(&niels);
    point.double().add_cached(&cached);
}
