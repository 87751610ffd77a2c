//! Division steps with the matrix packed into the same 64-bit registers as f and g.

use super::{Matrix, Signs};

/// A backend's assembly for an even number of steps.
pub trait Steps {
    fn take<const N: u32>(zeta: &mut i64, packed: &mut Packed);

    /// Also returns two XORs over all steps: of each new half of f, and of the bits that it shares
    /// with the old.
    fn take_and_watch<const N: u32>(zeta: &mut i64, packed: &mut Packed) -> (u64, u64);
}

/// The state for n steps, at most 20.
///
/// It starts as f + 2^(20 + n) and g + 2^(42 + n), with f and g cut to 20 signed bits. The steps are
/// linear, so they leave f' + 2^20 u + 2^42 v and g' + 2^20 q + 2^42 r. Neither f nor g grows, and
/// the entries are at most 2^n, so each part keeps to its own 20 or 22 signed bits.
pub struct Packed {
    pub half_f: i64,
    pub g: i64,
}

/// A round so far: the low words of f and g, and the matrix that led to them.
struct Progress {
    f: i64,
    g: i64,
    total: Matrix,
}

impl Progress {
    #[inline(always)]
    fn new(f: u64, g: u64) -> Self {
        Self { f: f as i64, g: g as i64, total: Matrix { u: 1, v: 0, q: 0, r: 1 } }
    }

    #[inline(always)]
    fn pack(&self, n: u32) -> Packed {
        Packed {
            half_f: (self.f << 44 >> 45) + (1 << (19 + n)),
            g: (self.g << 44 >> 44) + (1 << (42 + n)),
        }
    }

    /// Takes in the n steps that `packed` has been through.
    #[inline(always)]
    fn unpack(&mut self, n: u32, packed: &Packed) {
        let row = |packed: i64| ((packed + (1 << 19)) << 22 >> 42, (packed + (1 << 41)) >> 42);
        let ((u, v), (q, r)) = (row(2 * packed.half_f + 1), row(packed.g));
        let dot = |a: i64, x, b: i64, y| a.wrapping_mul(x).wrapping_add(b.wrapping_mul(y));
        let Self { f, g, total } = *self;
        (self.f, self.g) = (dot(u, f, v, g) >> n, dot(q, f, r, g) >> n);
        self.total = Matrix { u, v, q, r }.after(&total);
    }

    /// `N` steps for the Legendre symbol, which looks two bits further: at most 18.
    #[inline(always)]
    fn signed_steps<S: Steps, const N: u32>(&mut self, zeta: &mut i64, signs: &mut Signs) {
        let mut packed = self.pack(N);
        let (new, kept) = S::take_and_watch::<N>(zeta, &mut packed);
        self.unpack(N, &packed);
        // Only a swap raises a bit: bit 0 if f is 1 and g is 3 modulo 4, and bit 63 if it makes
        // the packed f negative.
        let raised = new ^ kept;
        signs.flips ^= (raised ^ new ^ (new >> 1)) << 1;
        // The packed f has the sign of these steps' v, which is 0 only until the first swap. The
        // whole round's v changes sign as often, or once more, for the same reason as f does.
        signs.turns += 4 + 2 * (raised >> 63) - (packed.half_f as u64 >> 63);
        signs.turns += (signs.turns ^ (self.total.v as u64 >> 63)) & 1;
    }
}

/// Sixty steps.
#[inline(never)]
pub fn round<S: Steps>(zeta: &mut i64, f: u64, g: u64) -> Matrix {
    let mut progress = Progress::new(f, g);
    for _ in 0..3 {
        let mut packed = progress.pack(20);
        S::take::<20>(zeta, &mut packed);
        progress.unpack(20, &packed);
    }
    progress.total
}

/// Sixty steps, and what the Legendre symbol needs to know of them.
#[inline(never)]
pub fn signed_round<S: Steps>(zeta: &mut i64, f: u64, g: u64) -> (Matrix, Signs) {
    let (mut progress, mut signs) = (Progress::new(f, g), Signs::default());
    for _ in 0..3 {
        progress.signed_steps::<S, 16>(zeta, &mut signs);
    }
    progress.signed_steps::<S, 12>(zeta, &mut signs);
    (progress.total, signs)
}

#[cfg(test)]
mod tests {
    use crate::backend::testing::Q;
    use crate::backend::{Backend, Machine, Modulus, Portable, Serial, U256, dispatch};

    /// Sparse values give long runs without a swap, which uniform ones never do.
    #[test]
    fn legendre_symbols_of_sparse_values_agree_with_portable() {
        type P = Q<18651>;
        fn on<B: Serial>(_: B, x: &U256) {
            let symbols = [B::is_square::<P>(x), Portable::is_square::<P>(x)];
            let [ours, expected] = symbols.map(|mask| mask.unwrap().is_set_vartime());
            assert_eq!(ours, expected, "{:x?}", x.0);
        }
        for (shift, small) in (0..256).flat_map(|shift| (0..8).map(move |n| (shift, 2 * n + 1))) {
            let small = U256::from_word(small);
            let (high, low) = (small.shl(shift), P::VALUE.shr(shift).wrapping_add(&small));
            for x in [high, P::VALUE.wrapping_sub(&high), low] {
                dispatch!(|machine| on(machine.serial(), &x));
            }
        }
    }
}
