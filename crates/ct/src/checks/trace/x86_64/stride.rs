//! Splits code into strides: runs of instructions that one stop of the process accounts for.
//!
//! A stop costs as much as a thousand instructions, and most stops would show nothing new.
//! Code without a conditional or indirect branch has one path, and an address in a register that is
//! unchanged since the last stop, or changed by a constant, is known from that stop. So a stride
//! lasts until the next such branch, or until a watched operand has been computed afresh.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};
use iced_x86::{
    Code, Decoder, DecoderOptions, FlowControl, Instruction, InstructionInfo,
    InstructionInfoFactory, OpAccess, OpKind, Register,
};

use super::machine::Machine;
use super::watch::{Operand, Watch};

pub struct Stride {
    /// What to read before the stride runs, each with the first instruction that depends on it.
    pub watches: Vec<(u64, Watch)>,
    pub instructions: Vec<Instruction>,
    pub end: End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// The stride runs until it reaches this address, which it does not visit earlier.
    Before(u64),
    /// The stride is one instruction, and only running it shows which comes next.
    AfterOneStep,
}

impl Stride {
    pub fn decode(machine: &impl Machine, start: u64) -> Result<Self> {
        let mut factory = InstructionInfoFactory::new();
        let mut origins = Origins::default();
        let mut watches: Vec<(u64, Watch)> = Vec::new();
        let mut instructions: Vec<Instruction> = Vec::new();
        let mut visited = HashSet::new();
        let mut ip = start;
        loop {
            let instruction = decode_at(machine, ip)?;
            let info = factory.info(&instruction);
            let own = Watch::all(&instruction, info);
            // A jump back into the stride would never end it.
            let next =
                successor(&instruction).filter(|next| *next != ip && !visited.contains(next));

            if ip == start && next.is_none() {
                return Ok(Self {
                    watches: own.into_iter().map(|watch| (ip, watch)).collect(),
                    instructions: vec![instruction],
                    end: End::AfterOneStep,
                });
            }
            let known: Option<Vec<Watch>> =
                own.into_iter().map(|watch| origins.at_start(watch)).collect();
            let (Some(next), Some(known)) = (next, known) else {
                return Ok(Self { watches, instructions, end: End::Before(ip) });
            };

            for watch in known {
                if watches.iter().all(|(_, earlier)| *earlier != watch) {
                    watches.push((ip, watch));
                }
            }
            origins.update(&instruction, info);
            instructions.push(instruction);
            visited.insert(ip);
            ip = next;
        }
    }
}

pub fn decode_at(machine: &impl Machine, ip: u64) -> Result<Instruction> {
    let mut bytes = [0; 15];
    machine.read(ip, &mut bytes)?;
    let instruction = Decoder::with_ip(64, &bytes, ip, DecoderOptions::NONE).decode();
    ensure!(!instruction.is_invalid(), "cannot decode {bytes:02x?} at {ip:#x}");
    Ok(instruction)
}

/// The instruction that runs next, if that does not depend on any data.
fn successor(instruction: &Instruction) -> Option<u64> {
    match instruction.flow_control() {
        FlowControl::Next => Some(instruction.next_ip()),
        _ if instruction.code() == Code::Syscall => Some(instruction.next_ip()),
        _ if instruction.is_jmp_short_or_near() || instruction.is_call_near() => {
            Some(instruction.near_branch_target())
        }
        _ => None,
    }
}

/// Where the registers' values come from, part of the way through a stride.
#[derive(Default)]
struct Origins {
    /// For each register written so far: the register whose value at the start of the stride it now
    /// holds, plus a constant, or `None` if it holds anything else.
    written: HashMap<Register, Option<Register>>,
    started: bool,
}

impl Origins {
    fn of(&self, register: Register) -> Option<Register> {
        match self.written.get(&register.full_register()) {
            None => Some(register),
            Some(origin) => origin.filter(|_| register.is_gpr64()),
        }
    }

    /// A watch at the start of the stride that differs between runs exactly when `watch` does here.
    fn at_start(&self, watch: Watch) -> Option<Watch> {
        let operand = match watch.operand {
            Operand::Register(register) => Operand::Register(self.of(register)?),
            Operand::Signs(register, lane) => Operand::Signs(self.of(register)?, lane),
            Operand::Bits(register, count) => Operand::Bits(self.of(register)?, count),
            Operand::Memory(_) if self.started => return None,
            memory @ Operand::Memory(_) => memory,
        };
        Some(Watch { operand, ..watch })
    }

    fn update(&mut self, instruction: &Instruction, info: &InstructionInfo) {
        use Code::*;
        let (first, second) = (instruction.op0_register(), instruction.op1_register());
        // The register that this instruction sets to another plus a constant, and that other.
        let offset_copy = match instruction.code() {
            Mov_r64_rm64 | Mov_rm64_r64 if first.is_gpr64() && second.is_gpr64() => {
                Some((first, second))
            }
            Lea_r64_m
                if instruction.memory_base().is_gpr64()
                    && instruction.memory_index() == Register::None =>
            {
                Some((first, instruction.memory_base()))
            }
            Add_rm64_imm8 | Add_rm64_imm32 | Sub_rm64_imm8 | Sub_rm64_imm32
                if instruction.op0_kind() == OpKind::Register =>
            {
                Some((first, first))
            }
            Push_r64 | Pop_r64 | Call_rel32_64 if first != Register::RSP => {
                Some((Register::RSP, Register::RSP))
            }
            _ => None,
        };
        let kept = offset_copy.map(|(target, source)| (target, self.of(source)));

        for used in info.used_registers() {
            if !matches!(used.access(), OpAccess::Read | OpAccess::CondRead) {
                self.written.insert(used.register().full_register(), None);
            }
        }
        if instruction.code() == Syscall {
            self.written.insert(Register::RAX, None);
        }
        self.written.extend(kept);
        self.started = true;
    }
}
