//! Valgrind's client requests, from `valgrind.h` and `memcheck.h`.

/// Makes a request. Outside Valgrind, or on a processor that is not listed here, it returns 0.
#[inline(always)]
#[allow(unused_mut, unused_variables)]
pub fn request(code: usize, first: usize, second: usize) -> usize {
    let arguments = [code, first, second, 0, 0, 0];
    let mut answer = 0;
    // SAFETY: the rotations add up to two full turns, and the last instruction leaves its register
    // as it is. Valgrind recognises the sequence, reads `arguments` and writes `answer`.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        core::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") &arguments, inout("rdx") answer, options(nostack),
        );
    }
    // SAFETY: likewise.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        core::arch::asm!(
            "ror x12, x12, #3", "ror x12, x12, #13", "ror x12, x12, #51", "ror x12, x12, #61",
            "orr x10, x10, x10",
            in("x4") &arguments, inout("x3") answer, options(nostack),
        );
    }
    answer
}
