//! What the tracer must know of an instruction. The patterns are those of "A64 instruction set
//! encoding" in Arm's Architecture Reference Manual.

use anyhow::{Result, bail};

use super::stretch::Registers;
use crate::checks::Leak;

/// The number that names sp as a base, and zero elsewhere.
const SP_OR_ZERO: u32 = 31;
const LINK: usize = 30;

/// Some bits of a register, whose value must not depend on a secret.
#[derive(Clone, Copy)]
pub struct Watch {
    pub leak: Leak,
    pub register: u32,
    pub bits: u64,
}

pub enum Instruction {
    /// It does the same wherever it stands.
    Movable(Vec<Watch>),
    /// `adr` or `adrp`.
    Constant {
        register: u32,
        value: u64,
    },
    Branch(Branch),
}

pub enum Branch {
    Always { offset: i64, link: bool },
    ToRegister { register: usize, link: bool },
    OnFlags { offset: i64, condition: u32 },
    OnBits { offset: i64, register: usize, bits: u64, if_set: bool },
}

pub fn decode(address: u64, word: u32) -> Result<Instruction> {
    let is = |mask: u32, pattern: u32| word & mask == pattern;
    let field = |low: u32, width: u32| (word >> low) & ((1 << width) - 1);
    let bit = |position| field(position, 1) == 1;
    let offset =
        |low: u32, width: u32| 4 * i64::from((word << (32 - low - width)) as i32 >> (32 - width));
    let width = |wide: bool| if wide { u64::MAX } else { u32::MAX.into() };
    let (rt, rn, rm) = (field(0, 5), field(5, 5), field(16, 5));
    let watch = |leak, register, wide| {
        (register != SP_OR_ZERO).then_some(Watch { leak, register, bits: width(wide) })
    };
    let movable = |watches: [_; 2]| Instruction::Movable(watches.into_iter().flatten().collect());
    let on_bits = |offset, bits| {
        Instruction::Branch(Branch::OnBits { offset, register: rt as usize, bits, if_set: bit(24) })
    };

    Ok(if is(0x7c00_0000, 0x1400_0000) {
        Instruction::Branch(Branch::Always { offset: offset(0, 26), link: bit(31) })
    } else if is(0xff00_0000, 0x5400_0000) {
        Instruction::Branch(Branch::OnFlags { offset: offset(5, 19), condition: field(0, 4) })
    } else if is(0x7e00_0000, 0x3400_0000) {
        on_bits(offset(5, 19), width(bit(31)))
    } else if is(0x7e00_0000, 0x3600_0000) {
        on_bits(offset(5, 14), 1 << (32 * field(31, 1) + field(19, 5)))
    } else if is(0xff9f_fc1f, 0xd61f_0000) {
        Instruction::Branch(Branch::ToRegister { register: rn as usize, link: bit(21) })
    } else if is(0x1f00_0000, 0x1000_0000) {
        let offset = offset(5, 19) + i64::from(field(29, 2));
        let (base, shift) = if bit(31) { (address & !0xfff, 12) } else { (address, 0) };
        Instruction::Constant { register: rt, value: base.wrapping_add_signed(offset << shift) }
    } else if is(0xfe00_0000, 0xd600_0000) || is(0x3b00_0000, 0x1800_0000) || is(0x1a00_0000, 0) {
        // Authenticated branches, loads of literals, and SVE and SME with their gathers and masks.
        bail!("the tracer cannot follow the instruction {word:#010x} at {address:#x}");
    } else if is(0x0a00_0000, 0x0800_0000) {
        // A load or a store. One that adds a register to its base afterwards shows at the next use.
        let index = watch(Leak::Address, rm, bit(13)).filter(|_| is(0x3b20_0c00, 0x3820_0800));
        movable([watch(Leak::Address, rn, true), index])
    } else if is(0xfff8_0000, 0xd508_0000) {
        // An operation on a cache line, as in `memset`.
        movable([watch(Leak::Address, rt, true), None])
    } else if is(0x7fe0_f800, 0x1ac0_0800) {
        movable([rn, rm].map(|register| watch(Leak::Division, register, bit(31))))
    } else {
        movable([None; 2])
    })
}

impl Branch {
    /// Where the branch at `address` leads.
    pub fn follow(&self, address: u64, registers: &mut Registers) -> u64 {
        let read = |register: usize| registers.x.get(register).copied().unwrap_or(0);
        let relative = |taken, offset| address.wrapping_add_signed(if taken { offset } else { 4 });
        let (target, link) = match *self {
            Self::Always { offset, link } => (relative(true, offset), link),
            Self::ToRegister { register, link } => (read(register), link),
            Self::OnFlags { offset, condition } => {
                (relative(holds(condition, registers.flags), offset), false)
            }
            Self::OnBits { offset, register, bits, if_set } => {
                (relative((read(register) & bits != 0) == if_set, offset), false)
            }
        };
        if link {
            registers.x[LINK] = address + 4;
        }
        target
    }
}

fn holds(condition: u32, flags: u64) -> bool {
    let [n, z, c, v] = [31, 30, 29, 28].map(|bit| (flags >> bit) & 1 == 1);
    // eq, cs, mi, vs, hi, ge and gt, each followed by its opposite. Then come two names for "always".
    let even = [z, c, n, v, c && !z, n == v, n == v && !z].get(condition as usize / 2).copied();
    even.is_none_or(|even| even != (condition % 2 == 1))
}
