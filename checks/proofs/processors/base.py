"""What all processors share: registers and memory that hold terms, and a loop over instructions.

Addresses and branch conditions must be plain numbers. So a routine has one path, which is all
that there is to prove.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from copy import copy
from typing import ClassVar, Self

from failure import Failure, require
from processors.program import Instruction, Program
from terms import Value, fits, high, low, unknown

STACK = 0x7000_8000
RETURN = 0x7000_F000
MOST_STEPS = 20_000


class Processor(ABC):
    BITS: ClassVar[int]
    # Capstone's architecture and mode.
    DECODER: ClassVar[tuple[int, int]]
    # All but the stack pointer, which is called `sp`.
    REGISTERS: ClassVar[tuple[str, ...]]
    # The C convention.
    ARGUMENTS: ClassVar[tuple[str, ...]]
    SAVED: ClassVar[tuple[str, ...]]

    def __init__(self, program: Program) -> None:
        self.program = program
        self.size = self.BITS // 8
        self.ones = (1 << self.BITS) - 1
        self.registers: dict[str, Value] = {r: unknown(r, 0, self.ones) for r in self.REGISTERS}
        self.registers["sp"] = STACK
        # A flag that is missing has a value that is not modelled, and cannot be read.
        self.flags: dict[str, Value] = {}
        self.memory: dict[int, Value] = {}
        self.written: set[int] = set()
        self.pc = 0
        self.trace: list[int] = []

    @abstractmethod
    def execute(self, instruction: Instruction) -> None:
        """`pc` is already that of the next instruction."""

    @abstractmethod
    def link(self, address: int) -> None:
        """Leaves a return address as a call does."""

    def return_from_call(self) -> None:
        """Goes to the address that `link` left. Only the cores with fused routines need it."""
        raise NotImplementedError

    def run(self, instead: Mapping[int, Callable[[], None]] | None = None) -> None:
        """Runs until the return. At an address of `instead`, its function replaces the code."""
        while self.pc != RETURN:
            require(len(self.trace) < MOST_STEPS, "it does not return")
            if instead and self.pc in instead:
                instead[self.pc]()
                continue
            form = self.program.instruction(self.pc).form
            if form not in self.program.examples:
                self.program.examples[form] = self.copy()
            self.step()

    def step(self) -> None:
        instruction = self.program.instruction(self.pc)
        self.trace.append(self.pc)
        self.pc += len(instruction.code)
        try:
            self.execute(instruction)
        except Failure as failure:
            raise Failure(f"{failure}, in `{instruction}` at {self.trace[-1]:#x}") from None

    def copy(self) -> Self:
        """The same state, with no past."""
        other = copy(self)
        other.registers, other.flags = dict(self.registers), dict(self.flags)
        other.memory, other.written, other.trace = dict(self.memory), set(), []
        return other

    def get(self, register: str) -> Value:
        require(register in self.registers, f"{register} is no known register")
        return self.registers[register]

    def put(self, register: str, value: Value) -> None:
        require(register in self.registers, f"{register} is no known register")
        assert fits(value, self.BITS)
        self.registers[register] = value

    def flag(self, name: str) -> Value:
        require(name in self.flags, f"the flag {name} is not known")
        return self.flags[name]

    def load(self, address: Value) -> Value:
        address = self._aligned(address)
        if address in self.memory:
            return self.memory[address]
        return int.from_bytes(self.program.read(address, self.size), "little")

    def store(self, address: Value, value: Value) -> None:
        address = self._aligned(address)
        self.memory[address] = value
        self.written.add(address)

    def _aligned(self, address: Value) -> int:
        address = public(address) & self.ones
        require(address % self.size == 0, "an address is not that of a whole word")
        return address

    def wrap(self, value: Value) -> Value:
        return low(value, self.BITS)

    def shift_left(self, x: Value, count: int) -> Value:
        return low(x, self.BITS - count) * (1 << count)

    def shift_signed(self, x: Value, count: int) -> Value:
        sign = high(x, self.BITS - 1)
        return high(x, count) + sign * (self.ones - (self.ones >> count))

    def is_zero(self, x: Value) -> Value:
        return high(-x, self.BITS) + 1


def public(value: Value) -> int:
    if not isinstance(value, int):
        raise Failure("a branch, an address or a count depends on the operands")
    return value


def unknown_instruction() -> Failure:
    return Failure("the instruction is not known")
