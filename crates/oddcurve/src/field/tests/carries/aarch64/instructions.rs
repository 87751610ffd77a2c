//! Stands in for the backend's instructions, and notes each carry that one reads.

use crate::field::tests::carries::note;

macro_rules! chain {
    ($([$start:ident])? $($op:ident $word:ident $(, $operand:expr)?;)+ $(=> if $flag:ident, $value:expr)?) => {{
        let mut flag = super::instructions::Flag(None$(.or(Some($start >> 63 == 1)))?);
        $($word = flag.run(stringify!($op $word), $word, 0 $(| $operand)?);)+
        $(if flag.read("csel") == (stringify!($flag) == "cs") { $value } else { 0 })?
    }};
}
pub(super) use chain;

/// The carry flag, if the last instruction set it.
pub struct Flag(pub Option<bool>);

impl Flag {
    pub fn read(&self, text: &'static str) -> bool {
        let carry = self.0.unwrap_or_else(|| panic!("`{text}` reads a flag that holds no carry"));
        note(text, carry);
        carry
    }

    /// A difference adds the complement.
    pub fn run(&mut self, text: &'static str, a: u64, b: u64) -> u64 {
        let (b, carry) = match &text[..3] {
            "add" => (b, false),
            "sub" => (!b, true),
            "adc" => (b, self.read(text)),
            "sbc" => (!b, self.read(text)),
            _ => panic!("`{text}` is not modelled"),
        };
        let sum = u128::from(a) + u128::from(b) + u128::from(carry);
        self.0 = text[3..].starts_with('s').then_some(sum >> 64 == 1);
        sum as u64
    }
}

pub fn word_distance(a: u64, b: u64) -> (u64, u64) {
    note("cneg", a < b);
    (a.abs_diff(b), u64::from(a < b).wrapping_neg())
}

pub fn mul_words(a: u64, b: u64) -> [u64; 2] {
    let product = u128::from(a) * u128::from(b);
    [product as u64, (product >> 64) as u64]
}

pub fn mul_add_halves(a: u64, b: u64, addend: u64) -> u64 {
    mul_halves(a, b) + addend
}

pub fn mul_halves(a: u64, b: u64) -> u64 {
    u64::from(a as u32) * u64::from(b as u32)
}

pub fn mul_signed_halves(a: u64, b: u64) -> u64 {
    note("smull", (a as i32) < 0);
    (i64::from(a as i32) * i64::from(b as i32)) as u64
}

pub use core::convert::identity as alone;
