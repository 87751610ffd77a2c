//! The leaks for traces and for the timing test.
//!
//! Those for traces are written in assembly, as a compiler could turn one kind into another.

#![allow(unsafe_code)]

use std::arch::asm;
use std::hint::black_box;

use oddcurve::jq255e::{Element, Scalar};
use oddcurve_operations::{Scheme, operations};

use super::{TABLE, key_byte};
use crate::checks::Leak;

/// The leaks that this processor can run, by the kind that a check must report.
pub const IN_TRACES: [(Leak, Scheme); 5] = [
    (
        Leak::Branch,
        plant! { byte;
            "conditional jump" => conditional_jump(byte);
            "indirect jump" => indirect_jump(byte);
        },
    ),
    (
        Leak::Address,
        plant! { byte;
            "load" => load(byte);
            "store" => store(byte);
        },
    ),
    (
        Leak::Division,
        plant! { byte;
            "dividend" => divide(byte, 3);
            "divisor in memory" => divide(1000, byte + 1);
        },
    ),
    (
        Leak::VectorIndex,
        plant! { byte;
            "AVX2 gather" if "avx2" => avx2_gather(byte);
            "AVX-512 scatter" if "avx512f" => avx512_scatter(byte);
        },
    ),
    (
        Leak::Mask,
        plant! { byte;
            "AVX2 masked load" if "avx2" => avx2_masked_load(byte);
            "AVX-512 masked load" if "avx512f" => avx512_masked_load(byte);
        },
    ),
];

/// Leaks that take time. The second adds one doubling to half of the multiplications.
pub const IN_TIME: Scheme = plant! { byte;
    "early exit" => (0..32).all(|_| black_box(byte) == 0);
    "extra doubling" => {
        let product = Element::mul_base(&Scalar::from(byte));
        if byte & 1 == 1 { black_box(&product).double() } else { product }
    };
};

/// Both ways take the same number of instructions.
fn conditional_jump(byte: u64) {
    // SAFETY: touches only the flags.
    unsafe { asm!("test {0}, 1", "jz 2f", "jmp 3f", "2: jmp 3f", "3:", in(reg) byte) }
}

fn indirect_jump(byte: u64) {
    // SAFETY: jumps to one of the two one-byte instructions at the end.
    unsafe {
        asm!("lea {0}, [rip + 2f]", "add {0}, {1}", "jmp {0}", "2: nop", "nop", out(reg) _, in(reg) byte & 1);
    }
}

/// The index passes through memory, so no register holds it beforehand.
fn load(byte: u64) -> u64 {
    let mut value = 0;
    // SAFETY: reads `byte`, then an entry of the table.
    unsafe {
        asm!(
            "movzx {value:e}, byte ptr [{byte}]",
            "mov {value}, [{table} + 8 * {value}]",
            value = inout(reg) value, byte = in(reg) &byte, table = in(reg) &TABLE,
        );
    }
    value
}

/// The address passes through a copy and a constant offset, which the trace sees through.
fn store(byte: u64) -> [u8; 257] {
    let mut bytes = [0; 257];
    let address = bytes.as_mut_ptr().wrapping_add(usize::from(byte as u8));
    // SAFETY: writes one of `bytes`.
    unsafe {
        asm!("mov {0}, {1}", "add {0}, 1", "mov byte ptr [{0}], 1", out(reg) _, in(reg) address)
    }
    bytes
}

fn divide(dividend: u64, divisor: u64) {
    // SAFETY: reads `divisor`. The quotient fits, and the callers do not divide by zero.
    unsafe {
        asm!("div qword ptr [{}]", in(reg) &divisor, inout("rax") dividend => _, inout("rdx") 0u64 => _)
    }
}

/// Only the last lane depends on the secret, as in the leaks that follow.
fn avx2_gather(byte: u64) {
    let indices = [0, 0, 0, byte & 255];
    // SAFETY: planted only where there is AVX2. Reads `indices` and entries of the table.
    unsafe {
        asm!(
            "vmovdqu ymm1, [rsi]",
            "vpcmpeqq ymm2, ymm2, ymm2",
            "vpgatherqq ymm0, [rdi + 8 * ymm1], ymm2",
            in("rsi") &indices, in("rdi") &TABLE, clobber_abi("C"),
        );
    }
}

fn avx2_masked_load(byte: u64) {
    let mask = [0, 0, 0, byte << 63];
    // SAFETY: planted only where there is AVX2. Reads `mask` and the start of the table.
    unsafe {
        asm!(
            "vmovdqu ymm1, [rsi]",
            "vpmaskmovq ymm0, ymm1, [rdi]",
            in("rsi") &mask, in("rdi") &TABLE, clobber_abi("C"),
        );
    }
}

fn avx512_scatter(byte: u64) {
    let indices = [0, 0, 0, 0, 0, 0, 0, byte & 255];
    let mut table = TABLE;
    // SAFETY: planted only where there is AVX-512. Reads `indices` and writes entries of `table`.
    unsafe {
        asm!(
            "vmovdqu64 zmm1, [rsi]",
            "kxnorw k1, k1, k1",
            "vpscatterqq [rdi + 8 * zmm1] {{k1}}, zmm0",
            in("rsi") &indices, in("rdi") &mut table, clobber_abi("C"),
        );
    }
}

fn avx512_masked_load(byte: u64) {
    // SAFETY: planted only where there is AVX-512. Reads the start of the table.
    unsafe {
        asm!(
            "kmovw k1, esi",
            "vmovdqu64 zmm0 {{k1}}, [rdi]",
            in("rsi") (byte & 1) << 7, in("rdi") &TABLE, clobber_abi("C"),
        );
    }
}
