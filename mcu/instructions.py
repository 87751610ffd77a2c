"""What the meter and the tests need to know of an instruction set, and of a core that runs it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

# The address, size, name and operands of an instruction, as Capstone gives them without detail.
Line = tuple[int, int, str, str]


class Kind(Enum):
    """The classes of instruction that differ in cost."""

    SIMPLE = auto()
    LOAD = auto()
    STORE = auto()
    MULTIPLE = auto()
    IT = auto()
    DIVIDE = auto()
    TABLE_BRANCH = auto()


@dataclass(frozen=True)
class Instruction:
    """What the timing rules need to know about one instruction."""

    name: str
    size: int
    kind: Kind
    straddles: bool  # A 32-bit encoding that crosses a word boundary.
    results: frozenset[int]  # Registers written that the next instruction may have to wait for.
    needs: frozenset[int]  # Registers that it would wait for. On Cortex-M, those of the address.
    branches: bool
    conditional: bool
    stack_change: int | None  # None when it depends on a register.
    words: int = 0  # Words moved to or from memory, or between core and FPU.
    indexed: bool = False  # The address has a register offset.
    literal: bool = False  # The address is relative to the program counter.


@dataclass(frozen=True)
class Block:
    """A run of instructions that is entered at its start and left at its end."""

    address: int
    end: int
    instructions: tuple[Instruction, ...]
    inner_cycles: int  # Of all instructions but the first, which depends on the entry.
    stack_dip: int  # How far the stack pointer is known to fall below its entry value.


@dataclass(frozen=True)
class InstructionSet:
    """Registers are given by Unicorn's numbers."""

    elf_machine: str
    unicorn: tuple[int, int]  # The architecture and the mode.
    capstone: tuple[int, int]
    code_bit: int  # What is added to a function's address in a pointer to it.
    sp: int
    pc: int
    link: int
    status: int  # The flags, or 0 if there are none.
    arguments: tuple[int, ...]
    scratch: tuple[int, ...]  # What a call may change, apart from the link.
    preserved: tuple[int, ...]
    divisions: tuple[str, ...]  # How their names begin.
    # Takes an instruction as Capstone gives it in detail.
    describe: Callable[[Any], Instruction]
    # Takes a halfword's high and low byte, and gives the size of an instruction that starts there.
    size: Callable[[int, int], int]
    register: Callable[[str], int]
    # Takes a name and the operands, and gives the registers of the address that is accessed, if any.
    address: Callable[[str, str], list[str] | None]
    # Gives the place of each direct call or jump, and where it leads.
    jumps: Callable[[Iterable[Line]], Iterator[tuple[int, int]]]


class Core(ABC):
    """The timing rules of one processor."""

    instructions: InstructionSet
    cpu_model: int

    @abstractmethod
    def cost(self, insn: Instruction, previous: Instruction | None) -> int:
        """Cycles of an instruction, less the refill after a taken branch."""

    @abstractmethod
    def refill(self, branch: Instruction, target: Instruction | None) -> int:
        """Extra cycles of a taken branch. The target is None on the final return."""

    def prediction(self, path: Iterable[Block]) -> Counter[int]:
        """The cycles that a branch predictor adds, or if negative saves, by the branch's block."""
        return Counter()
