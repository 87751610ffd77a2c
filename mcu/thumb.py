"""Thumb, and the timing of Cortex-M cores by Arm's technical reference manuals.

Not modelled: unaligned accesses, floating-point arithmetic, and the operand-dependent time of
division, which is priced at its maximum. An instruction in an IT block is priced as if it executed.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import capstone as cs
import unicorn as uc
from capstone import arm_const as arm
from unicorn import arm_const as uc_arm

from instructions import Core, Instruction, InstructionSet, Kind, Line

ACCESSES = ("ld", "st", "push", "pop", "tbb", "tbh", "pl", "vld", "vst", "vpush", "vpop")
ADDRESS = re.compile(r"\[([a-z]\w+)(?:, -?([a-z]\w+))?|^(\w+)!?, \{")
KIND_BY_PREFIX = (
    (("ldrd", "strd", "ldm", "stm", "push", "pop"), Kind.MULTIPLE),
    (("vldm", "vstm", "vpush", "vpop"), Kind.MULTIPLE),
    (("ldr", "vldr"), Kind.LOAD),
    (("str", "vstr"), Kind.STORE),
    (("it",), Kind.IT),
    (("udiv", "sdiv"), Kind.DIVIDE),
    (("tbb", "tbh"), Kind.TABLE_BRANCH),
)
DIRECT_BRANCHES = {"b", "bl", "cbz", "cbnz"}


def _stack_change(insn: Any, words: int, written: Sequence[int]) -> int | None:
    name = insn.insn_name()
    if name in ("push", "vpush"):
        return -4 * words
    if name in ("pop", "vpop"):
        return 4 * words
    if arm.ARM_REG_SP not in written:
        return 0
    *registers, last = insn.operands
    if (
        name in ("add", "addw", "sub", "subw")
        and last.type == arm.ARM_OP_IMM
        and all(op.reg == arm.ARM_REG_SP for op in registers)
    ):
        return int(last.imm if name.startswith("add") else -last.imm)
    return None


def _describe(insn: Any) -> Instruction:
    name = insn.insn_name()
    kind = next((k for p, k in KIND_BY_PREFIX if name.startswith(p)), Kind.SIMPLE)
    registers = [op.reg for op in insn.operands if op.type == arm.ARM_OP_REG]
    memory = next((op.mem for op in insn.operands if op.type == arm.ARM_OP_MEM), None)
    address_registers = [memory.base, memory.index] if memory else []
    if name.startswith(("ldm", "stm", "vldm", "vstm")):
        address_registers.append(registers.pop(0))
    elif name.endswith(("push", "pop")):
        address_registers.append(arm.ARM_REG_SP)
    words = sum(2 if arm.ARM_REG_D0 <= r <= arm.ARM_REG_D31 else 1 for r in registers)
    written = insn.regs_access()[1]
    return Instruction(
        name=name,
        size=insn.size,
        kind=kind,
        words=words,
        straddles=insn.size == 4 and insn.address % 4 == 2,
        results=frozenset(registers if kind is Kind.LOAD else written),
        needs=frozenset(address_registers),
        indexed=bool(memory and memory.index),
        literal=bool(memory and memory.base == arm.ARM_REG_PC),
        branches=insn.group(cs.CS_GRP_JUMP)
        or insn.group(cs.CS_GRP_CALL)
        or arm.ARM_REG_PC in written,
        conditional=name in ("cbz", "cbnz") or insn.cc not in (arm.ARM_CC_AL, arm.ARM_CC_INVALID),
        stack_change=_stack_change(insn, words, written),
    )


def _register(name: str) -> int:
    return int(getattr(uc_arm, f"UC_ARM_REG_{name.upper()}"))


def _registers(*numbers: int) -> tuple[int, ...]:
    return tuple(_register(f"r{number}") for number in numbers)


def _address(name: str, operands: str) -> list[str] | None:
    if not name.startswith(ACCESSES):
        return None
    found = ADDRESS.search(operands)
    return [register for register in found.groups() if register] if found else []


def _jumps(code: Iterable[Line]) -> Iterator[tuple[int, int]]:
    for address, _, name, operands in code:
        if name.startswith("b") and operands.startswith("#"):
            yield address, int(operands[1:], 0)


THUMB = InstructionSet(
    elf_machine="EM_ARM",
    unicorn=(uc.UC_ARCH_ARM, uc.UC_MODE_THUMB),
    capstone=(cs.CS_ARCH_ARM, cs.CS_MODE_THUMB | cs.CS_MODE_MCLASS),
    code_bit=1,
    sp=_register("sp"),
    pc=_register("pc"),
    link=_register("lr"),
    status=_register("cpsr"),
    arguments=_registers(0, 1, 2, 3),
    scratch=_registers(0, 1, 2, 3, 12),
    preserved=_registers(*range(4, 12)),
    divisions=("udiv", "sdiv"),
    describe=_describe,
    size=lambda high, _: 4 if high >= 0xE8 else 2,
    register=_register,
    address=_address,
    jumps=_jumps,
)


class CortexM0Plus(Core):
    """ARM DDI 0484, table 3-1, with the single-cycle multiplier."""

    instructions = THUMB
    cpu_model = uc_arm.UC_CPU_ARM_CORTEX_M0

    def cost(self, insn: Instruction, previous: Instruction | None) -> int:
        if insn.kind is Kind.MULTIPLE:
            return 1 + insn.words
        if insn.kind in (Kind.LOAD, Kind.STORE) or insn.name == "bl":
            return 2
        if insn.name in ("mrs", "msr", "dmb", "dsb", "isb"):
            return 3
        return 1

    def refill(self, branch: Instruction, target: Instruction | None) -> int:
        return 1


class CortexM4(Core):
    """ARM DDI 0439, table 3-1 and the load/store timings of section 3.3.2.

    One rule is fitted to published board measurements, not taken from the manual:
    a multi-word transfer whose encoding straddles a word costs one more cycle.
    """

    instructions = THUMB
    cpu_model = uc_arm.UC_CPU_ARM_CORTEX_M4

    def cost(self, insn: Instruction, previous: Instruction | None) -> int:
        stall = pipelined = False
        if previous is not None:
            dependent = bool(previous.results & insn.needs)
            stall = dependent and previous.kind is Kind.SIMPLE
            pipelined = not dependent and previous.kind is Kind.LOAD
        match insn.kind:
            case Kind.MULTIPLE:
                return 1 + insn.words + stall + insn.straddles
            case Kind.LOAD:
                return (1 if pipelined else 2) + stall + insn.literal
            case Kind.STORE:
                return (2 if insn.indexed and not pipelined else 1) + stall
            case Kind.IT:
                return 0 if previous is not None and previous.size == 2 else 1
            case Kind.DIVIDE:
                return 12
            case Kind.TABLE_BRANCH:
                return 4
        return 2 if insn.name == "vmov" and insn.words > 2 else 1

    def refill(self, branch: Instruction, target: Instruction | None) -> int:
        straddles = target is not None and target.straddles
        return (1 if branch.name in DIRECT_BRANCHES else 2) + straddles


class CortexM33(CortexM4):
    """Priced by the Cortex-M4's rules, since Arm publishes no cycle counts for this core."""

    cpu_model = uc_arm.UC_CPU_ARM_CORTEX_M33
