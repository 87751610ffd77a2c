//! Copies of straight code, and the way into and out of them.

#![allow(unsafe_code)]

use std::arch::asm;
use std::mem::offset_of;
use std::ptr::{null_mut, with_exposed_provenance};

use anyhow::{Result, ensure};

use super::decode::{Branch, Instruction, Watch, decode};

/// The instructions that all copies may take, and the watches of one.
const ROOM: usize = 16 << 20;
const WATCHES: usize = 4096;

// SAFETY: these are the declarations of the C library and of the compiler's runtime.
unsafe extern "C" {
    fn mmap(at: *mut u32, size: usize, access: i32, flags: i32, file: i32, offset: i64)
    -> *mut u32;
    fn __clear_cache(start: *mut u32, end: *mut u32);
}

/// The traced call's registers, between stretches.
#[derive(Default)]
#[repr(C)]
pub struct Registers {
    pub x: [u64; 31],
    pub sp: u64,
    pub flags: u64,
    vectors: [u128; 32],
}

/// What a copy reaches by absolute address.
#[repr(C)]
struct Shared {
    /// The tracer's code to return to, and its stack.
    resume: [u64; 2],
    watched: [u64; WATCHES],
}

/// The instructions up to a branch.
pub struct Stretch {
    copy: *const u32,
    pub watches: Vec<(u64, Watch)>,
    /// The branch, and its address.
    pub end: Branch,
    pub last: u64,
}

pub struct Copies {
    free: &'static mut [u32],
    shared: *mut Shared,
}

/// `movz` and three `movk`.
fn load_constant(register: u32, value: u64) -> [u32; 4] {
    [0, 1, 2, 3].map(|part| {
        let opcode = if part == 0 { 0xd280_0000 } else { 0xf280_0000 };
        opcode | part << 21 | u32::from((value >> (16 * part)) as u16) << 5 | register
    })
}

impl Copies {
    pub fn new() -> Result<Self> {
        const READ_WRITE_EXECUTE: i32 = 7;
        const PRIVATE_ANONYMOUS: i32 = 0x22;
        // SAFETY: a new mapping.
        let code =
            unsafe { mmap(null_mut(), 4 * ROOM, READ_WRITE_EXECUTE, PRIVATE_ANONYMOUS, -1, 0) };
        ensure!(code.addr() != usize::MAX, "cannot map memory for the copies");
        let shared = Box::into_raw(Box::new(Shared { resume: [0; 2], watched: [0; WATCHES] }));
        // SAFETY: the mapping is zeroed, ours alone, and never removed.
        Ok(Self { free: unsafe { std::slice::from_raw_parts_mut(code, ROOM) }, shared })
    }

    /// Copies the stretch that starts at `address`. Linux lets code use what is below its sp.
    pub fn copy(&mut self, mut address: u64) -> Result<Stretch> {
        // ldp x29, x30, [sp], 16
        let (mut code, mut watches) = (vec![0xa8c1_7bfd], Vec::new());
        let shared = self.shared.expose_provenance();
        let end = loop {
            // SAFETY: the traced call has reached this code, or is about to.
            let word = unsafe { with_exposed_provenance::<u32>(address as usize).read() };
            match decode(address, word)? {
                Instruction::Branch(branch) => break branch,
                Instruction::Constant { register, value } => {
                    code.extend(load_constant(register, value))
                }
                Instruction::Movable(watched) => {
                    for watch in watched {
                        let slot = shared + offset_of!(Shared, watched) + 8 * watches.len();
                        let spare = u32::from(watch.register == 0);
                        // str spare, [sp, -16]!; then str register, [spare]; ldr spare, [sp], 16
                        code.push(0xf81f_0fe0 | spare);
                        code.extend(load_constant(spare, slot as u64));
                        code.extend([
                            0xf900_0000 | spare << 5 | watch.register,
                            0xf841_07e0 | spare,
                        ]);
                        watches.push((address, watch));
                    }
                    code.push(word);
                }
            }
            address += 4;
        };
        // stp x29, x30, [sp, -16]!; then ldp x30, x29, [x29]; br x30
        code.push(0xa9bf_7bfd);
        code.extend(load_constant(29, shared as u64));
        code.extend([0xa940_77be, 0xd61f_03c0]);
        ensure!(watches.len() <= WATCHES && code.len() <= self.free.len(), "no room for a copy");

        let copy;
        (copy, self.free) = std::mem::take(&mut self.free).split_at_mut(code.len());
        copy.copy_from_slice(&code);
        let copy = copy.as_mut_ptr_range();
        // SAFETY: the range is mapped.
        unsafe { __clear_cache(copy.start, copy.end) };
        Ok(Stretch { copy: copy.start, watches, end, last: address })
    }

    /// Runs a stretch up to its branch, and returns the values of its watches.
    ///
    /// x29 and x30 pass through the traced call's stack, as the jumps need registers.
    pub fn run(&mut self, stretch: &Stretch, registers: &mut Registers) -> &[u64] {
        // SAFETY: the copy does what the traced call would do next, on that call's own registers and
        // stack. All of our registers are restored, or declared as changed.
        unsafe {
            asm!(
                ".macro each_register move, base",
                ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                "\\move q\\n, [\\base, {vectors} + 16 * \\n]",
                ".if \\n < 29", "\\move x\\n, [\\base, 8 * \\n]", ".endif",
                ".endr",
                ".endm",

                "stp x19, x29, [sp, -32]!", "str x0, [sp, 16]",
                "adr x3, 2f", "mov x4, sp", "stp x3, x4, [x2]",
                "mov x29, x0", "mov x30, x1",
                "ldp x0, x1, [x29, {stack}]", "mov sp, x0", "msr nzcv, x1",
                "ldp x0, x1, [x29, 8 * 29]", "stp x0, x1, [sp, -16]!",
                "each_register ldr, x29",
                "br x30",

                "2: ldr x30, [x29, 16]",
                "each_register str, x30",
                "ldp x0, x1, [sp], 16", "stp x0, x1, [x30, 8 * 29]",
                "mov x0, sp", "mrs x1, nzcv", "stp x0, x1, [x30, {stack}]",
                "mov sp, x29", "ldp x19, x29, [sp], 32",
                ".purgem each_register",
                stack = const offset_of!(Registers, sp), vectors = const offset_of!(Registers, vectors),
                in("x0") registers, in("x1") stretch.copy, in("x2") self.shared,
                out("x20") _, out("x21") _, out("x22") _, out("x23") _, out("x24") _,
                out("x25") _, out("x26") _, out("x27") _, out("x28") _, clobber_abi("C"),
            );
            &(*self.shared).watched
        }
    }
}
