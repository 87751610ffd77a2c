"""Compares the meanings in this folder with Unicorn, which runs the same bytes on numbers."""

import random

import unicorn
from unicorn import arm64_const, arm_const, riscv_const, x86_const
from unicorn.unicorn_py3.unicorn import Uc

from failure import require
from processors.aarch64 import Aarch64
from processors.arm import Arm, Thumb
from processors.base import STACK, Processor
from processors.program import Program
from processors.riscv32 import Riscv32
from processors.x86_64 import X86_64
from terms import Term, Value, evaluate, reachable, unknown

# The value of each register, flag and word of memory.
State = dict[str | int, Value]

WHOLE_RUNS, INSTRUCTION_RUNS = 3, 100
PAGE = 0x1000
DATA = range(STACK - 0x8000, STACK + 0x8000)

# Unicorn's architecture and mode, its names for registers, the register of flags, and their bits.
TARGETS = {
    X86_64: (
        unicorn.UC_ARCH_X86,
        unicorn.UC_MODE_64,
        x86_const,
        "X86",
        "eflags",
        {"c": 0, "o": 11},
    ),
    Aarch64: (
        unicorn.UC_ARCH_ARM64,
        unicorn.UC_MODE_ARM,
        arm64_const,
        "ARM64",
        "nzcv",
        {"c": 29, "z": 30},
    ),
    Arm: (
        unicorn.UC_ARCH_ARM,
        unicorn.UC_MODE_ARM,
        arm_const,
        "ARM",
        "apsr_nzcv",
        {"c": 29, "z": 30},
    ),
    Thumb: (
        unicorn.UC_ARCH_ARM,
        unicorn.UC_MODE_THUMB,
        arm_const,
        "ARM",
        "apsr_nzcv",
        {"c": 29, "z": 30},
    ),
    Riscv32: (unicorn.UC_ARCH_RISCV, unicorn.UC_MODE_RISCV32, riscv_const, "RISCV", "", {}),
}


def pick(source: random.Random, term: Term) -> int:
    """A value for an input, most often an extreme one, as carries hide from uniform ones."""
    least, most = term.least, term.most
    middle = (least + most) // 2
    edges = [least, most, most, least + 1, most - 1, middle, middle + 1]
    return source.choice(edges) if source.random() < 0.7 else source.randint(least, most)


class Emulator:
    def __init__(self, processor: type[Processor], program: Program) -> None:
        architecture, mode, self._names, self._family, self._flags, self._bits = TARGETS[processor]
        self._is_thumb = processor is Thumb
        self._random = random.Random(0)
        self._uc = Uc(architecture, mode)
        if processor is X86_64:
            self._uc.ctl_set_cpu_model(x86_const.UC_CPU_X86_BROADWELL)
        end = max(start + len(data) for start, data in program.segments.items())
        self._uc.mem_map(0, end // PAGE * PAGE + 2 * PAGE)
        self._uc.mem_map(DATA.start, len(DATA))
        for start, data in program.segments.items():
            self._uc.mem_write(start, data)

    def compare_instruction(self, example: Processor) -> None:
        """Takes the example's next step, with new unknowns in place of all that is no number."""
        before = example.copy()
        for register, value in before.registers.items():
            if isinstance(value, Term):
                before.put(register, unknown(register, 0, before.ones))
        for address, value in before.memory.items():
            if isinstance(value, Term):
                before.memory[address] = unknown(hex(address), 0, before.ones)
        for flag in self._bits:
            if not isinstance(before.flags.get(flag), int):
                before.flags[flag] = unknown(flag, 0, 1)
        after = before.copy()
        after.step()
        self.compare(before, after)

        # Many more runs, of only what the instruction reads and changes.
        first, last = _state(before), _state(after)
        changed = {place: value for place, value in last.items() if first.get(place) != value}
        read = set(reachable(changed.values()))
        given = {
            place: value for place, value in first.items() if place in changed or value in read
        }
        for _ in range(INSTRUCTION_RUNS):
            self._run(before, after, given, changed)

    def compare(self, before: Processor, after: Processor) -> None:
        """Every register, modelled flag and word of memory must agree after the same steps."""
        for _ in range(WHOLE_RUNS):
            self._run(before, after, _state(before), _state(after))

    def _run(self, before: Processor, after: Processor, first: State, last: State) -> None:
        values = [*first.values(), *last.values()]
        inputs = [term for term in reachable(values) if term.kind == "input"]
        numbers = evaluate(values, {term: pick(self._random, term) for term in inputs})
        for place, number in zip(first, numbers, strict=False):
            self._write(place, number, before.size)
        self._uc.emu_start(before.pc | self._is_thumb, 0, count=len(after.trace))
        for place, number in zip(last, numbers[len(first) :], strict=True):
            require(self._read(place, before.size) == number, f"Unicorn has another {place}")
        require(self._read("pc", 0) == after.pc, "Unicorn goes another way")

    def _register(self, name: str) -> int:
        if self._family == "X86":
            name = {"sp": "rsp", "pc": "rip"}.get(name, name)
        number: int = getattr(self._names, f"UC_{self._family}_REG_{name.upper()}")
        return number

    def _field(self, place: str) -> tuple[int, int, int]:
        """The register that holds a flag, a word or a vector's word; the shift; and the mask."""
        if place in self._bits:
            return self._register(self._flags), self._bits[place], 1
        name, _, word = place.partition(".")
        return self._register(name), 64 * int(word or 0), 2**64 - 1

    def _read(self, place: str | int, size: int) -> int:
        if isinstance(place, int):
            return int.from_bytes(self._uc.mem_read(place, size), "little")
        register, shift, mask = self._field(place)
        return int(self._uc.reg_read(register)) >> shift & mask

    def _write(self, place: str | int, value: int, size: int) -> None:
        if isinstance(place, int):
            self._uc.mem_write(place, value.to_bytes(size, "little"))
        else:
            register, shift, mask = self._field(place)
            self._uc.reg_write(
                register, self._uc.reg_read(register) & ~(mask << shift) | value << shift
            )


def _state(cpu: Processor) -> State:
    return dict([*cpu.registers.items(), *cpu.flags.items(), *cpu.memory.items()])
