//! Runs a call in this process, by way of a copy of each stride that ends in a jump back here.
//!
//! A copy has the original's bytes, except where an instruction refers to its own address. The call
//! has its own registers and stack, and sees only the original code's addresses.

#![allow(unsafe_code)]

use std::arch::{asm, global_asm};
use std::collections::HashMap;
use std::mem::offset_of;
use std::ptr::{with_exposed_provenance, with_exposed_provenance_mut};

use anyhow::{Context, Result, bail, ensure};
use iced_x86::{Code, Decoder, DecoderOptions, Instruction, OpKind, Register};
use nix::libc;

use super::machine::{ExtendedState, Machine, Runner, Start};
use super::stride::{End, Stride};

const RSP: usize = 4;
const RDI: usize = 7;
/// Code within one such region shares a buffer for its copies, which 32-bit offsets must reach.
const REGION: u64 = 1 << 28;
const BUFFER_SIZE: usize = 64 << 20;

/// The call's registers while it is stopped.
#[repr(C, align(64))]
struct Registers {
    extended: [u8; 4096],
    general: [u64; 16],
    flags: u64,
}

/// While a copy runs: this program's stack pointer, and the copy's address.
static mut SWITCH: [u64; 2] = [0; 2];
/// Static, because a copy ends with no register to spare. Only the one [`Copier`] touches it.
static mut REGISTERS: Registers = Registers { extended: [0; 4096], general: [0; 16], flags: 0 };

unsafe extern "C" {
    /// Runs a copy, and returns whether it ended at `leave_taken`.
    fn enter(copy: u64) -> bool;
    fn leave();
    fn leave_taken();
}

global_asm!(
    ".macro each_register action",
    ".set slot, {general}",
    ".irp register, rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15",
    "    \\action \\register",
    "    .set slot, slot + 8",
    ".endr",
    ".endm",
    ".macro load register",
    "    mov \\register, [rip + {registers} + slot]",
    ".endm",
    ".macro save register",
    "    mov [rip + {registers} + slot], \\register",
    ".endm",
    ".macro extended action",
    "    mov eax, {components}",
    "    xor edx, edx",
    "    \\action [rip + {registers}]",
    ".endm",
    ".macro leave_with result",
    "    each_register save",
    "    mov rsp, [rip + {switch}]",
    "    pushfq",
    "    pop qword ptr [rip + {registers} + {flags}]",
    "    extended xsave",
    "    mov eax, \\result",
    "    .irp register, r15, r14, r13, r12, rbp, rbx",
    "        pop \\register",
    "    .endr",
    "    ret",
    ".endm",
    //
    ".globl {enter}, {leave}, {leave_taken}",
    "{enter}:",
    "    .irp register, rbx, rbp, r12, r13, r14, r15",
    "        push \\register",
    "    .endr",
    "    mov [rip + {switch}], rsp",
    "    mov [rip + {switch} + 8], rdi",
    "    extended xrstor",
    "    push qword ptr [rip + {registers} + {flags}]",
    "    popfq",
    "    each_register load",
    "    jmp [rip + {switch} + 8]",
    "{leave}: leave_with 0",
    "{leave_taken}: leave_with 1",
    enter = sym enter,
    leave = sym leave,
    leave_taken = sym leave_taken,
    switch = sym SWITCH,
    registers = sym REGISTERS,
    general = const offset_of!(Registers, general),
    flags = const offset_of!(Registers, flags),
    // x87, SSE, AVX and AVX-512, of which the processor takes those that it has.
    components = const 0xe7,
);

/// There must be only one.
pub struct Copier {
    ip: u64,
    /// The address of each stride's copy, by that of the original.
    copies: HashMap<u64, u64>,
    /// The unused rest of each region's buffer.
    buffers: HashMap<u64, &'static mut [u8]>,
}

impl Copier {
    pub fn new() -> Result<Self> {
        ensure!(is_x86_feature_detected!("xsave"), "tracing needs a processor with XSAVE");
        Ok(Self { ip: 0, copies: HashMap::new(), buffers: HashMap::new() })
    }

    pub fn reset(&mut self, start: Start) {
        const MXCSR: usize = 24;
        let mut registers = Registers { extended: [0; 4096], general: [0; 16], flags: 0 };
        registers.extended[MXCSR..][..2].copy_from_slice(&0x1f80u16.to_le_bytes());
        (registers.general[RSP], registers.general[RDI]) = (start.stack, start.argument);
        (*self.registers_mut(), self.ip) = (registers, start.ip);
    }

    fn registers(&self) -> &Registers {
        let registers = &raw const REGISTERS;
        // SAFETY: they change only while the one copier is borrowed mutably.
        unsafe { &*registers }
    }

    fn registers_mut(&mut self) -> &mut Registers {
        let registers = &raw mut REGISTERS;
        // SAFETY: as above.
        unsafe { &mut *registers }
    }

    fn word_at(&self, address: u64) -> Result<u64> {
        let mut bytes = [0; 8];
        self.read(address, &mut bytes).map(|()| u64::from_le_bytes(bytes))
    }

    /// Runs the stride's copy, and returns whether it took a conditional jump.
    fn run_copy(&mut self, stride: &Stride) -> Result<bool> {
        let copy = match self.copies.get(&self.ip) {
            Some(copy) => *copy,
            None => self.copy(stride)?,
        };
        // SAFETY: the copy does what the call itself would do next, with the call's registers.
        Ok(unsafe { enter(copy) })
    }

    fn copy(&mut self, stride: &Stride) -> Result<u64> {
        let region = self.ip / REGION;
        let buffer = self.buffers.remove(&region).map_or_else(|| buffer_near(self.ip), Ok)?;
        let address = buffer.as_ptr().expose_provenance() as u64;

        let jump_to = |target: unsafe extern "C" fn()| {
            // jmp [rip]; the target
            [&[0xff, 0x25, 0, 0, 0, 0][..], &(target as usize).to_le_bytes()].concat()
        };
        let mut code = Vec::new();
        for instruction in &stride.instructions {
            if instruction.is_jcc_short_or_near() {
                // The same condition, on a jump over the first of the two exits.
                code.extend([
                    0x70 + (instruction.condition_code() as u8 - 1),
                    jump_to(leave).len() as u8,
                ]);
            } else if instruction.is_call_near() {
                // push [rip + 2]; jmp over; the original's return address
                code.extend([0xff, 0x35, 2, 0, 0, 0, 0xeb, 8]);
                code.extend(instruction.next_ip().to_le_bytes());
            } else if !instruction.is_jmp_short_or_near() {
                code.extend(self.moved(instruction, address + code.len() as u64)?);
            }
        }
        code.extend([jump_to(leave), jump_to(leave_taken)].concat());

        let (used, rest) = buffer.split_at_mut_checked(code.len()).context("too much code")?;
        used.copy_from_slice(&code);
        self.buffers.insert(region, rest);
        self.copies.insert(self.ip, address);
        Ok(address)
    }

    /// The bytes that do at `address` what `instruction` does in its place.
    fn moved(&self, instruction: &Instruction, address: u64) -> Result<Vec<u8>> {
        let mut bytes = vec![0; instruction.len()];
        self.read(instruction.ip(), &mut bytes)?;
        if instruction.is_ip_rel_memory_operand() {
            let mut decoder = Decoder::new(64, &bytes, DecoderOptions::NONE);
            let decoded = decoder.decode();
            let field = decoder.get_constant_offsets(&decoded).displacement_offset();
            let next = address + bytes.len() as u64;
            let offset =
                i32::try_from(instruction.ip_rel_memory_address().wrapping_sub(next) as i64)?;
            bytes[field..][..4].copy_from_slice(&offset.to_le_bytes());
        }
        Ok(bytes)
    }

    /// Where an indirect jump or call goes.
    fn target(&self, branch: &Instruction) -> Result<u64> {
        if branch.op0_kind() == OpKind::Register {
            return Ok(self.general(branch.op0_register()));
        }
        let address = branch.virtual_address(0, 0, |register, _, _| Some(self.general(register)));
        self.word_at(address.context("a branch has no target")?)
    }
}

impl Runner for Copier {
    fn ip(&self) -> u64 {
        self.ip
    }

    fn advance(&mut self, stride: &Stride) -> Result<()> {
        if let End::Before(end) = stride.end {
            self.run_copy(stride)?;
            self.ip = end;
            return Ok(());
        }
        let (branch, stack) = (&stride.instructions[0], self.registers().general[RSP]);
        self.ip = match branch.code() {
            _ if branch.is_jcc_short_or_near() => match self.run_copy(stride)? {
                true => branch.near_branch_target(),
                false => branch.next_ip(),
            },
            Code::Jmp_rm64 => self.target(branch)?,
            Code::Call_rm64 => {
                let target = self.target(branch)?;
                self.registers_mut().general[RSP] = stack - 8;
                let slot = with_exposed_provenance_mut::<u64>(stack as usize - 8);
                // SAFETY: the write that the instruction would make, to the call's own stack.
                unsafe { slot.write_unaligned(branch.next_ip()) };
                target
            }
            Code::Retnq => {
                self.registers_mut().general[RSP] = stack + 8;
                self.word_at(stack)?
            }
            _ => bail!("cannot follow `{branch}` at {:#x}: try --ptrace", self.ip),
        };
        Ok(())
    }
}

impl Machine for Copier {
    fn general(&self, register: Register) -> u64 {
        match register {
            Register::FS => {
                let base;
                // SAFETY: a thread's first word holds its own address.
                unsafe { asm!("mov {}, fs:[0]", out(reg) base, options(nostack, readonly)) };
                base
            }
            _ if register.is_segment_register() => 0,
            _ => self.registers().general[register.number()],
        }
    }

    fn extended(&self) -> Result<ExtendedState> {
        Ok(ExtendedState::of_host(self.registers().extended.to_vec()))
    }

    fn read(&self, address: u64, bytes: &mut [u8]) -> Result<()> {
        let source = with_exposed_provenance::<u8>(address as usize);
        // SAFETY: the tracer reads only code, and operands that the call is about to read.
        unsafe { source.copy_to_nonoverlapping(bytes.as_mut_ptr(), bytes.len()) };
        Ok(())
    }
}

/// Executable memory within a gigabyte of `address`. Long traces can fill all that is below a library.
fn buffer_near(address: u64) -> Result<&'static mut [u8]> {
    let protection = libc::PROT_READ | libc::PROT_WRITE | libc::PROT_EXEC;
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_FIXED_NOREPLACE;
    for step in [-1, -2, -3, 1, 2, 3] {
        let place = (address / REGION).wrapping_add_signed(step).wrapping_mul(REGION);
        let place = std::ptr::without_provenance_mut(place as usize);
        // SAFETY: a new mapping, which replaces nothing and is never unmapped.
        unsafe {
            let memory = libc::mmap(place, BUFFER_SIZE, protection, flags, -1, 0);
            if memory == place {
                return Ok(std::slice::from_raw_parts_mut(memory.cast(), BUFFER_SIZE));
            }
        }
    }
    bail!("no room for executable memory near {address:#x}")
}
