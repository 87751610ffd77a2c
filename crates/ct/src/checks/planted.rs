//! Deliberate leaks, which show that the checks can fail.
//!
//! They are written in assembly, because a compiler could turn one kind of leak into another.

#![allow(unsafe_code)]

use std::arch::asm;

use oddcurve::double_odd::Jq255e;

use super::operations::operations;
use super::{Leak, Operation, Secret};

/// A byte that has been through the library, which must not have declassified it.
fn key_byte(secret: &Secret) -> u64 {
    secret.signing_key::<Jq255e>().to_bytes()[0].into()
}

/// The leaks that this processor can run, each with the kind that a check must report.
pub fn all() -> Vec<(Leak, Operation)> {
    let mut leaks = Vec::new();
    let mut plant = |leak, operations: Vec<Operation>| {
        leaks.extend(operations.into_iter().map(|operation| (leak, operation)));
    };
    plant(
        Leak::Branch,
        operations! { "planted", s;
            "conditional jump": byte = key_byte(s) => conditional_jump(byte);
            "indirect jump": byte = key_byte(s) => indirect_jump(byte);
        },
    );
    plant(
        Leak::Address,
        operations! { "planted", s;
            "load": byte = key_byte(s) => load(byte);
            "store": byte = key_byte(s) => store(byte);
        },
    );
    plant(
        Leak::Division,
        operations! { "planted", s;
            "dividend": byte = key_byte(s) => divide(byte, 3);
            "divisor in memory": byte = key_byte(s) => divide(1000, byte + 1);
        },
    );
    if is_x86_feature_detected!("avx2") {
        plant(
            Leak::VectorIndex,
            operations! { "planted", s;
                "AVX2 gather": byte = key_byte(s) => avx2_gather(byte);
            },
        );
        plant(
            Leak::Mask,
            operations! { "planted", s;
                "AVX2 masked load": byte = key_byte(s) => avx2_masked_load(byte);
            },
        );
    }
    if is_x86_feature_detected!("avx512f") {
        plant(
            Leak::VectorIndex,
            operations! { "planted", s;
                "AVX-512 scatter": byte = key_byte(s) => avx512_scatter(byte);
            },
        );
        plant(
            Leak::Mask,
            operations! { "planted", s;
                "AVX-512 masked load": byte = key_byte(s) => avx512_masked_load(byte);
            },
        );
    }
    leaks
}

/// A table that any byte can index.
static TABLE: [u64; 256] = [1; 256];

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
