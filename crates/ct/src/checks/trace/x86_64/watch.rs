//! Which operands of an instruction must not depend on a secret.

use anyhow::{Context, Result};
use iced_x86::{Instruction, InstructionInfo, Mnemonic, OpAccess, OpKind, Register, UsedMemory};

use super::Leak;
use super::machine::Machine;

/// An operand that must be the same in every run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Watch {
    pub leak: Leak,
    pub operand: Operand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Register(Register),
    /// The top bit of each lane of a vector register, for lanes of so many bytes.
    Signs(Register, usize),
    /// So many of the low bits of a mask register.
    Bits(Register, usize),
    Memory(UsedMemory),
}

impl Watch {
    /// The operands of an instruction that could affect its timing or the caches.
    ///
    /// An address is watched through its registers, since the rest of it is constant. A mask matters
    /// only when the instruction touches memory: between registers, masking is how to select.
    pub fn all(instruction: &Instruction, info: &InstructionInfo) -> Vec<Self> {
        use Mnemonic::*;
        let mnemonic = instruction.mnemonic();
        let mut watches = Vec::new();
        let mut watch = |leak, register: Register| {
            if register != Register::None && !register.is_ip() {
                watches.push(Self { leak, operand: Operand::Register(register) });
            }
        };

        // `used_memory` has implicit accesses, such as a push's, but leaves out prefetches.
        let explicit = instruction.op_kinds().any(|kind| kind == OpKind::Memory)
            && !matches!(mnemonic, Lea | Nop);
        let addresses = info.used_memory().iter().map(|memory| (memory.base(), memory.index()));
        for (base, index) in addresses
            .chain(explicit.then(|| (instruction.memory_base(), instruction.memory_index())))
        {
            watch(Leak::Address, base);
            watch(
                if index.is_vector_register() { Leak::VectorIndex } else { Leak::Address },
                index,
            );
        }
        if explicit && matches!(mnemonic, Bt | Btc | Btr | Bts) {
            // The bit's number reaches beyond the operand.
            watch(Leak::Address, instruction.op1_register());
        }
        if instruction.is_string_instruction()
            && (instruction.has_rep_prefix() || instruction.has_repne_prefix())
        {
            watch(Leak::Address, Register::RCX);
        }

        if divides(mnemonic) {
            for used in info.used_registers().iter().filter(|used| used.access() != OpAccess::Write)
            {
                watch(Leak::Division, used.register());
            }
            let operands = info.used_memory().iter().map(|&memory| Operand::Memory(memory));
            watches.extend(operands.map(|operand| Self { leak: Leak::Division, operand }));
        }

        if explicit && instruction.has_op_mask() {
            let operand = Operand::Bits(instruction.op_mask(), most_lanes(instruction));
            watches.push(Self { leak: Leak::Mask, operand });
        }

        let lane = instruction.memory_size().element_size();
        let vector_mask = match mnemonic {
            Vpmaskmovd | Vpmaskmovq | Vmaskmovps | Vmaskmovpd => {
                Some((instruction.op1_register(), lane))
            }
            Maskmovdqu | Vmaskmovdqu => Some((instruction.op2_register(), 1)),
            _ if instruction.is_vsib() && !instruction.has_op_mask() => {
                Some((instruction.op2_register(), lane))
            }
            _ => None,
        };
        watches.extend(
            vector_mask
                .map(|(mask, lane)| Self { leak: Leak::Mask, operand: Operand::Signs(mask, lane) }),
        );
        watches
    }

    /// Gives `record` the operand's value, in one or more pieces.
    pub fn read(self, machine: &impl Machine, mut record: impl FnMut(u64)) -> Result<()> {
        let bytes = match self.operand {
            Operand::Register(register) if register.is_gpr() || register.is_segment_register() => {
                record(general(machine, register));
                return Ok(());
            }
            Operand::Register(register) => machine.extended()?.register(register),
            Operand::Signs(register, lane) => {
                let bytes = machine.extended()?.register(register);
                bytes.chunks(lane).map(|lane| lane[lane.len() - 1] >> 7).collect()
            }
            Operand::Bits(register, count) => {
                let bytes = machine.extended()?.register(register);
                (0..count).map(|i| bytes[i / 8] >> (i % 8) & 1).collect()
            }
            Operand::Memory(memory) => {
                let address =
                    memory.virtual_address(0, |register, _, _| Some(general(machine, register)));
                let mut bytes = vec![0; memory.memory_size().size()];
                machine.read(address.context("an operand has no address")?, &mut bytes)?;
                bytes
            }
        };
        bytes.into_iter().map(u64::from).for_each(record);
        Ok(())
    }
}

/// A bound on how many bits of its mask a memory access reads. The others may hold a secret: the
/// compiler makes a constant mask with `mov cl, 0x55; kmovd k1, ecx`, whatever was in ecx.
fn most_lanes(instruction: &Instruction) -> usize {
    let memory = instruction.memory_size();
    let registers = (0..instruction.op_count()).map(|i| instruction.op_register(i).size());
    registers.fold(memory.size(), usize::max) / memory.element_size().clamp(1, 8)
}

/// Whether the instruction uses the divider, whose time depends on its operands.
fn divides(mnemonic: Mnemonic) -> bool {
    use Mnemonic::*;
    matches!(
        mnemonic,
        Div | Idiv
            | Divss
            | Divsd
            | Divps
            | Divpd
            | Vdivss
            | Vdivsd
            | Vdivps
            | Vdivpd
            | Sqrtss
            | Sqrtsd
            | Sqrtps
            | Sqrtpd
            | Vsqrtss
            | Vsqrtsd
            | Vsqrtps
            | Vsqrtpd
    )
}

/// A general register of any width, or the base of a segment.
fn general(machine: &impl Machine, register: Register) -> u64 {
    use Register::{AH, BH, CH, DH};
    let full = machine.general(register.full_register());
    match register {
        AH | BH | CH | DH => full >> 8 & 0xff,
        _ if register.is_gpr() => full & u64::MAX >> (64 - 8 * register.size()),
        _ => full,
    }
}
