//! Sums of small multiples, each in one pass over the words.
//!
//! A pass starts at the top word. What overflows 2^255 there, times m, is the first carry of the
//! lowest word. The top word then has a bit to spare, so the last carry ends in it.

use super::{ACC, Words, load, store};
use crate::asm::{Asm, emit};

/// Where a sum's routine expects the addresses of its terms in memory, and where it loads them.
pub const POINTERS: [&str; 3] = ["a2", "s0", "s1"];
const LOADED: [&str; 3] = ["a1", "s2", "s3"];
/// Where it expects the factors that are passed.
pub const FACTORS: [&str; 4] = ["a6", "s4", "s5", "s6"];
/// Scratch; the carry that the current word makes; and the one that it takes.
pub const LOW: &str = "a3";
pub const NEXT: &str = "a4";
pub const CARRY: &str = "a5";
const HIGH: &str = "s7";
const FROM_ZERO: &str = "s8";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    Plus,
    Minus,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Factor {
    One,
    /// In the next of the [`FACTORS`], so that sums of one shape share a routine.
    Passed,
    /// The residue of 2^256.
    TwiceM,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// The pass may change them.
    Registers(Words),
    /// Behind the next of the [`POINTERS`].
    Memory,
    Zero,
}

/// The first term, plus or minus all the others. With a minus, the first has the factor 1.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sum {
    pub sign: Sign,
    pub terms: Vec<(Factor, Source)>,
}

impl Sum {
    /// The accumulator, plus or minus an element. It changes no saved register, nor a0.
    pub fn plain(sign: Sign) -> Self {
        let terms = vec![(Factor::One, Source::Registers(ACC)), (Factor::One, Source::Memory)];
        Self { sign, terms }
    }

    /// Such as `oddcurve_acc_x_minus_ka`, where a is the accumulator and each x is in memory.
    pub fn name(&self) -> String {
        let terms = self.terms.iter().map(|&(factor, source)| {
            let letter = match source {
                Source::Registers(_) => "a",
                Source::Memory => "x",
                Source::Zero => "zero",
            };
            format!("{}{letter}", if factor == Factor::One { "" } else { "k" })
        });
        let joint = if self.sign == Sign::Plus { "_plus_" } else { "_minus_" };
        format!("oddcurve_acc_{}_M", terms.collect::<Vec<_>>().join(joint))
    }

    /// Whether with these factors the first carry fits a word, and the last one the top word's spare bit.
    pub fn fits(&self, m: u32, passed: &[u32]) -> bool {
        let ones = self.terms.len() - passed.len();
        let total = passed.iter().map(|&k| u64::from(k)).sum::<u64>() + ones as u64;
        2 * total * u64::from(m) < 1 << 32
    }

    pub fn routine(&self, asm: &mut Asm) {
        asm.routine(&self.name(), |asm| {
            self.compute(asm);
            emit!(asm, "ret");
        });
    }

    /// Leaves the sum in the accumulator.
    pub fn compute(&self, asm: &mut Asm) {
        self.load(asm, 7);
        for (&(factor, _), register) in self.terms.iter().zip(self.factor_registers()) {
            if factor == Factor::TwiceM {
                emit!(asm, "li {register}, 2 * M");
            }
        }
        let top = self.column(asm, 7);
        fold(asm, self.sign, top, true, |asm| self.load(asm, 0));
        for (i, result) in ACC[..7].iter().enumerate() {
            let word = self.column(asm, i);
            // The next loads come early, since using a word straight after its load costs a cycle.
            match self.sign {
                Sign::Plus => emit!(asm, "add {result}, {word}, {CARRY}"),
                Sign::Minus => {
                    emit!(asm, "sltu {LOW}, {word}, {CARRY}; sub {result}, {word}, {CARRY}")
                }
            }
            if i < 6 {
                self.load(asm, i + 1);
            }
            if self.sign == Sign::Plus {
                emit!(asm, "sltu {LOW}, {result}, {CARRY}");
            }
            emit!(asm, "add {CARRY}, {LOW}, {NEXT}");
        }
        finish(asm, self.sign);
    }

    fn factor_registers(&self) -> Vec<&'static str> {
        let mut free = FACTORS.into_iter();
        let register = |term: &(Factor, Source)| match term.0 {
            Factor::One => "",
            _ => free.next().expect("a sum has at most four terms"),
        };
        self.terms.iter().map(register).collect()
    }

    fn load(&self, asm: &mut Asm, i: usize) {
        let in_memory = self.terms.iter().filter(|term| term.1 == Source::Memory);
        for n in 0..in_memory.count() {
            emit!(asm, "lw {}, {}({})", LOADED[n], 4 * i, POINTERS[n]);
        }
    }

    /// Sums the terms' words at position `i`. Returns the register of the low word; the carry or
    /// borrow is in `NEXT`.
    fn column(&self, asm: &mut Asm, i: usize) -> &'static str {
        let mut loaded = LOADED.into_iter();
        let (mut sum, mut has_carry) = (None, false);
        for (&(factor, source), k) in self.terms.iter().zip(self.factor_registers()) {
            let mut word = match source {
                Source::Registers(words) => words[i],
                Source::Memory => loaded.next().expect("a sum has at most three pointers"),
                Source::Zero => "zero",
            };
            if factor != Factor::One {
                let high = if has_carry { HIGH } else { NEXT };
                let low = if sum.is_some() { LOW } else { word };
                emit!(asm, "mulhu {high}, {word}, {k}; mul {low}, {word}, {k}");
                if has_carry {
                    emit!(asm, "add {NEXT}, {NEXT}, {HIGH}");
                }
                (word, has_carry) = (low, true);
            }
            let Some(old) = sum else {
                sum = Some(word);
                continue;
            };
            let new = if old == "zero" { FROM_ZERO } else { old };
            let bit = if has_carry { LOW } else { NEXT };
            match self.sign {
                Sign::Plus => emit!(asm, "add {new}, {old}, {word}; sltu {bit}, {new}, {word}"),
                Sign::Minus if word == bit => {
                    emit!(asm, "sltu {HIGH}, {old}, {word}; sub {new}, {old}, {word}");
                }
                Sign::Minus => emit!(asm, "sltu {bit}, {old}, {word}; sub {new}, {old}, {word}"),
            }
            if has_carry {
                let bit = if self.sign == Sign::Minus && word == bit { HIGH } else { bit };
                emit!(asm, "add {NEXT}, {NEXT}, {bit}");
            }
            (sum, has_carry) = (Some(new), true);
        }
        assert!(has_carry, "a copy is not a sum");
        sum.expect("a sum has a term")
    }
}

/// Puts `top` in the accumulator, with bit 255 clear for a sum and set for a difference. What that
/// leaves over, with the overflow in `NEXT` if there is one, becomes the first carry or borrow.
fn fold(asm: &mut Asm, sign: Sign, top: &str, overflows: bool, meanwhile: impl FnOnce(&mut Asm)) {
    let last = ACC[7];
    match sign {
        Sign::Plus => {
            emit!(asm, "srli {CARRY}, {top}, 31; slli {last}, {top}, 1; srli {last}, {last}, 1")
        }
        Sign::Minus => {
            emit!(asm, "lui {LOW}, 0x80000; sltu {CARRY}, {top}, {LOW}; or {last}, {top}, {LOW}")
        }
    }
    meanwhile(asm);
    if overflows {
        emit!(asm, "slli {NEXT}, {NEXT}, 1; add {CARRY}, {CARRY}, {NEXT}");
    }
    emit!(asm, "li {LOW}, M; mul {CARRY}, {CARRY}, {LOW}");
}

fn finish(asm: &mut Asm, sign: Sign) {
    emit!(asm, "{0} {1}, {1}, {CARRY}", if sign == Sign::Plus { "add" } else { "sub" }, ACC[7]);
}

/// Adds the word in `CARRY` to the accumulator, which must not overflow.
fn add_carry(asm: &mut Asm) {
    for word in &ACC[..7] {
        emit!(asm, "add {word}, {word}, {CARRY}; sltu {CARRY}, {word}, {CARRY}");
    }
    finish(asm, Sign::Plus);
}

/// Brings the accumulator below q. Of the other registers it changes only a3 to a5.
pub fn canonical(asm: &mut Asm) {
    let last = ACC[7];
    fold(asm, Sign::Plus, last, false, |_| ());
    add_carry(asm);
    // It is now below 2q, and at least q if adding m sets bit 255.
    emit!(asm, "li {CARRY}, M");
    for word in &ACC[..7] {
        emit!(asm, "add {NEXT}, {word}, {CARRY}; sltu {CARRY}, {NEXT}, {CARRY}");
    }
    emit!(asm, "add {CARRY}, {CARRY}, {last}; srai {CARRY}, {CARRY}, 31");
    emit!(asm, "li {LOW}, M; and {CARRY}, {CARRY}, {LOW}");
    add_carry(asm);
    emit!(asm, "slli {last}, {last}, 1; srli {last}, {last}, 1; ret");
}

/// `(out, a, mask)`. The complement of a is 2m - 1 - a modulo q.
pub fn negate_if(asm: &mut Asm) {
    load(asm, "a1", 0);
    for word in ACC {
        emit!(asm, "xor {word}, {word}, a2");
    }
    fold(asm, Sign::Minus, ACC[7], false, |_| ());
    emit!(asm, "li {LOW}, 2 * M - 1; and {LOW}, {LOW}, a2; add {CARRY}, {CARRY}, {LOW}");
    for (i, word) in ACC[..7].iter().enumerate() {
        let (old, new) = if i % 2 == 0 { (CARRY, NEXT) } else { (NEXT, CARRY) };
        emit!(asm, "sltu {new}, {word}, {old}; sub {word}, {word}, {old}");
    }
    emit!(asm, "sub {0}, {0}, {NEXT}", ACC[7]);
    store(asm, "a0", 0);
    emit!(asm, "ret");
}
