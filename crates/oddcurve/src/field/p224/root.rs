//! Square roots by tables (Bernstein, "Faster square roots in annoying finite fields").
//!
//! p - 1 = 2^96 (2^128 - 1), so Tonelli and Shanks's method needs a discrete logarithm in a group of
//! order 2^96. Its generator here is g = 11^(2^128 - 1). The tables give the logarithm a digit at a
//! time, for 90 squarings where bit by bit it takes thousands.

use core::array::from_fn;

use super::Fp;
use crate::backend::p224::Montgomery;
use crate::backend::{U256, at};

/// The bits in a digit, and the table for that width from `cargo xtask generate`.
#[cfg(large_tables)]
const GENERATED: (usize, &[u8]) = (6, include_bytes!("roots-6.bin"));
#[cfg(not(large_tables))]
const GENERATED: (usize, &[u8]) = (4, include_bytes!("roots-4.bin"));

const WIDTH: usize = GENERATED.0;
const BASE: usize = 1 << WIDTH;
const DIGITS: usize = 96 / WIDTH;

/// Entry d of row k is g^(-d `BASE`^k), as an element holds it, and below p.
static POWERS: [[U256; BASE]; DIGITS] = {
    let entries = GENERATED.1.as_chunks().0;
    assert!(entries.len() == BASE * DIGITS);
    let mut rows = [[U256::ZERO; BASE]; DIGITS];
    let mut i = 0;
    while i < entries.len() {
        rows[i / BASE][i % BASE] = U256::from_le_bytes(&entries[i]);
        i += 1;
    }
    rows
};

/// The logarithms of the last row's entries, the roots of unity of order `BASE`, found by a few of
/// their bits.
struct Logarithms {
    position: usize,
    slots: [u8; Self::SLOTS],
}

static LOGARITHMS: Logarithms = Logarithms::new(&POWERS[DIGITS - 1]);

impl Logarithms {
    const SLOTS: usize = BASE * BASE / 4;
    const EMPTY: u8 = u8::MAX;

    /// Takes the first position whose bits tell all the roots apart.
    const fn new(roots: &[U256; BASE]) -> Self {
        let mut position = 0;
        'positions: loop {
            assert!(position < 224);
            let mut table = Self { position, slots: [Self::EMPTY; Self::SLOTS] };
            position += 1;
            let mut d = 0;
            while d < BASE {
                let slot = table.slot(&roots[d]);
                if table.slots[slot] != Self::EMPTY {
                    continue 'positions;
                }
                table.slots[slot] = ((BASE - d) % BASE) as u8;
                d += 1;
            }
            return table;
        }
    }

    const fn slot(&self, root: &U256) -> usize {
        root.bits_from(self.position) as usize % Self::SLOTS
    }

    /// The d for which `root` is g^(d `BASE`^(`DIGITS` - 1)). Anything else gives some digit too.
    fn digit_vartime(&self, root: &U256) -> usize {
        usize::from(self.slots[self.slot(root)]) % BASE
    }
}

impl<B: Montgomery> Fp<B> {
    /// This to the power 2^127 - 1. Each `onesN` is its power 2^N - 1.
    fn pow_127_ones(&self) -> Self {
        let append = |high: &Self, bits: usize, low: &Self| high.square_times(bits).mul_apart(low);
        let ones2 = append(self, 1, self);
        let ones3 = append(&ones2, 1, self);
        let ones6 = append(&ones3, 3, &ones3);
        let ones12 = append(&ones6, 6, &ones6);
        let ones24 = append(&ones12, 12, &ones12);
        let ones48 = append(&ones24, 24, &ones24);
        let ones96 = append(&ones48, 48, &ones48);
        let ones120 = append(&ones96, 24, &ones24);
        let ones126 = append(&ones120, 6, &ones6);
        append(&ones126, 1, self)
    }

    /// Either square root, if there is one. The element must be public.
    pub fn sqrt_vartime(self) -> Option<Self> {
        let power = |row: usize, digit: usize| {
            Self::from_stored(*at(at(POWERS.as_slice(), row).as_slice(), digit))
        };
        // root^2 = self t, where t = g^f for some f. So root/g^(f/2) is a square root.
        let v = self.pow_127_ones();
        let mut root = self.mul_apart(&v);
        let mut t = root.mul_apart(&v);

        // Item k is t^(BASE^k). Once the low digits of f are divided out, the last item left is
        // a root of unity that shows the next digit.
        let mut items: [Self; DIGITS] = from_fn(|k| {
            t = t.square_times(if k == 0 { 0 } else { WIDTH });
            t
        });
        let mut f = [0; DIGITS + 1];
        for (i, digit) in f[..DIGITS].iter_mut().enumerate() {
            let last = DIGITS - 1 - i;
            *digit = LOGARITHMS.digit_vartime(&items[last].to_canonical());
            for k in (0..last).rev() {
                items[k] = &items[k] * &power(k + i, *digit);
            }
        }
        for k in 0..DIGITS {
            root = root.mul_apart(&power(k, (f[k] + BASE * f[k + 1]) / 2 % BASE));
        }
        // This settles zero too, and an odd f, which marks a non-square.
        root.square_times(1).equals(self).is_set_vartime().then_some(root)
    }
}
