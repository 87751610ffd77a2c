"""RV32IMAC, and the timing of Luke Wren's Hazard3, the RISC-V core of the RP2350.

The rules are those of Hazard3's manual, for its one-cycle multiplier and its branch predictor. They
have not been compared with a board or with the core's Verilog.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import capstone as cs
import unicorn as uc
from unicorn import riscv_const as rv

from instructions import Block, Core, Instruction, InstructionSet, Kind, Line

DIVISIONS = ("div", "rem")
KIND_BY_PREFIX = (
    (("lw", "lh", "lb"), Kind.LOAD),
    (("sw", "sh", "sb"), Kind.STORE),
    (DIVISIONS, Kind.DIVIDE),
)
REGISTER = re.compile(r"\b(?:zero|ra|[sgt]p|[ast]\d+)\b")
BASE = re.compile(r"\((\w+)\)")
# The compressed instructions that write their first register without reading it.
OVERWRITING = ("mv", "li", "lui", "lw", "lwsp", "addi4spn")


def _register(name: str) -> int:
    return int(getattr(rv, f"UC_RISCV_REG_{name.upper()}"))


def _registers(letter: str, count: int) -> tuple[int, ...]:
    return tuple(_register(f"{letter}{number}") for number in range(count))


def _describe(insn: Any) -> Instruction:
    name = insn.mnemonic.removeprefix("c.")
    kind = next((k for p, k in KIND_BY_PREFIX if name.startswith(p)), Kind.SIMPLE)
    registers = REGISTER.findall(insn.op_str)
    branches = name.startswith(("b", "j", "ret"))
    if name == "ret":
        registers = ["ra"]
    # The data of a store can wait.
    reads_first = kind is not Kind.STORE and (
        branches or (insn.size == 2 and name not in OVERWRITING)
    )
    stack_change: int | None = 0
    if registers[:1] == ["sp"] and kind is not Kind.STORE:
        constant = name.startswith("addi") and set(registers) == {"sp"}
        stack_change = int(insn.op_str.split()[-1], 0) if constant else None
    return Instruction(
        name=name,
        size=insn.size,
        kind=kind,
        straddles=insn.size == 4 and insn.address % 4 == 2,
        results=frozenset(map(_register, registers[:1] if kind is Kind.LOAD else [])),
        needs=frozenset(map(_register, registers[0 if reads_first else 1 :])),
        branches=branches,
        conditional=name.startswith("b"),
        stack_change=stack_change,
    )


def _address(_name: str, operands: str) -> list[str] | None:
    return BASE.findall(operands) or None


def _jumps(code: Iterable[Line]) -> Iterator[tuple[int, int]]:
    origin = None  # What an `auipc` has just made.
    for address, _, name, operands in code:
        last = operands.split(", ")[-1]
        if name.removeprefix("c.") in ("j", "jal"):
            yield address, address + int(last, 0)
        elif name in ("jr", "jalr") and origin is not None:
            offset = 0 if REGISTER.fullmatch(last) else int(last, 0)
            yield address, (origin + offset) % 2**32
        origin = address + (int(last, 0) << 12) if name == "auipc" else None


RV32 = InstructionSet(
    elf_machine="EM_RISCV",
    unicorn=(uc.UC_ARCH_RISCV, uc.UC_MODE_RISCV32),
    capstone=(cs.CS_ARCH_RISCV, cs.CS_MODE_RISCV32 | cs.CS_MODE_RISCVC),
    code_bit=0,
    sp=_register("sp"),
    pc=_register("pc"),
    link=_register("ra"),
    status=0,
    arguments=_registers("a", 8),
    scratch=_registers("a", 8) + _registers("t", 7),
    preserved=_registers("s", 12),
    divisions=DIVISIONS,
    describe=_describe,
    size=lambda _, low: 4 if low & 3 == 3 else 2,
    register=_register,
    address=_address,
    jumps=_jumps,
)


class Hazard3(Core):
    """An instruction takes one cycle, and one more if it needs what the one before it loads."""

    instructions = RV32
    cpu_model = rv.UC_CPU_RISCV32_SIFIVE_E31  # It has no extension but M, A and C.

    def cost(self, insn: Instruction, previous: Instruction | None) -> int:
        waits = previous is not None and bool(previous.results & insn.needs)
        return (19 if insn.kind is Kind.DIVIDE else 1) + waits

    def refill(self, branch: Instruction, target: Instruction | None) -> int:
        return 1 + (target is not None and target.straddles)

    def prediction(self, path: Iterable[Block]) -> Counter[int]:
        """The last backward branch that was taken is expected to be taken again."""
        changes: Counter[int] = Counter()
        expected = None
        for source, target in pairwise(path):
            taken = target.address != source.end
            if source.end == expected:
                changes[source.address] += -1 if taken else 1
                expected = expected if taken else None
            elif target.address < source.end and source.instructions[-1].conditional:
                expected = source.end
        return changes
