"""AArch64. Of the flags, only carry and zero are modelled."""

import re

import capstone

from failure import require
from processors.base import Processor, public, unknown_instruction
from processors.program import Instruction
from terms import Kind, Value, bitwise, high, low, signed

LOGIC: dict[str, Kind] = {"and": "and", "orr": "or", "eor": "xor"}
SUMS = ("add", "adc", "sub", "sbc")
SHIFTS = ("lsl", "lsr", "asr")
CONDITIONS = {"hs": ("c", 1), "lo": ("c", 0), "eq": ("z", 1), "ne": ("z", 0)}
ALIASES = {"fp": "x29", "lr": "x30"}


class Aarch64(Processor):
    BITS = 64
    DECODER = (capstone.CS_ARCH_ARM64, capstone.CS_MODE_ARM)
    # Two vector registers serve to copy, and each of their words counts as a register.
    REGISTERS = (*(f"x{i}" for i in range(31)), "q0.0", "q0.1", "q1.0", "q1.1")
    ARGUMENTS = REGISTERS[:8]
    SAVED = REGISTERS[19:30]

    def link(self, address: int) -> None:
        self.put("x30", address)

    def get(self, register: str) -> Value:
        if register.startswith("#"):
            return int(register[1:], 0) & self.ones
        if register.startswith("w"):
            return low(self.get("x" + register[1:]), 32)
        return 0 if register == "xzr" else super().get(ALIASES.get(register, register))

    def put(self, register: str, value: Value) -> None:
        if register.startswith("w"):
            self.put("x" + register[1:], low(value, 32))
        elif register != "xzr":
            super().put(ALIASES.get(register, register), value)

    def execute(self, instruction: Instruction) -> None:
        name = instruction.mnemonic
        match name, *instruction.operands:
            case "mov", target, source:
                self.put(target, self.get(source))
            case "ldr" | "str" | "ldp" | "stp", *operands:
                self._transfer(name, operands)
            case ("ret",):
                self.pc = public(self.get("x30"))
            case "bl" | "b", target:
                if name == "bl":
                    self.link(self.pc)
                self.pc = public(self.get(target))
            case _, first, *_ if first.startswith("w") and name != "cset":
                raise unknown_instruction()
            case "cmp" | "cmn", *sources:
                self._add("subs" if name == "cmp" else "adds", "xzr", *self._sources(sources))
            case _, target, *sources if name.removesuffix("s") in SUMS:
                self._add(name, target, *self._sources(sources))
            case _, target, *sources:
                self.put(target, self._compute(name, target, sources))
            case _:
                raise unknown_instruction()

    def _sources(self, sources: list[str]) -> list[Value]:
        """The values, of which the last may be shifted."""
        name, *count = sources[-1].split()
        if name not in SHIFTS:
            return [self.get(source) for source in sources]
        *values, last = self._sources(sources[:-1])
        return [*values, self._shift(name, last, self.get(count[0]))]

    def _shift(self, name: str, x: Value, count: Value) -> Value:
        shift = {"lsl": self.shift_left, "lsr": high, "asr": self.shift_signed}[name]
        return shift(x, public(count) % 64)

    def _add(self, name: str, target: str, x: Value, y: Value) -> None:
        """A subtraction sets the carry if it does not borrow."""
        if name.startswith("ad"):
            total = x + y + (self.flag("c") if name.startswith("adc") else 0)
            carry = high(total, 64)
        else:
            total = x - y - (1 - self.flag("c") if name.startswith("sbc") else 0)
            carry = high(total, 64) + 1
        self.put(target, self.wrap(total))
        if name.endswith("s"):
            self.flags = {"c": carry, "z": self.is_zero(self.wrap(total))}

    def _compute(self, name: str, target: str, sources: list[str]) -> Value:
        if sources and sources[-1] in CONDITIONS:
            flag, wanted = CONDITIONS[sources[-1]]
            holds = self.flag(flag) if wanted else 1 - self.flag(flag)
            return self._choose(name, holds, self._sources(sources[:-1]) if sources[1:] else [])
        match name, self._sources(sources):
            case "mul", [x, y]:
                return self.wrap(x * y)
            case "umulh", [x, y]:
                return high(x * y, 64)
            case "umull" | "umaddl", [x, y, *addend]:
                return self.wrap(x * y + (addend[0] if addend else 0))
            case "smull", [x, y]:
                return self.wrap(signed(x, 32) * signed(y, 32))
            case "mvn", [x]:
                return self.ones - x
            case "movk", [x]:
                place = int(sources[1].split("#")[1], 0) if sources[1:] else 0
                return public(self.get(target)) & ~(0xFFFF << place) | public(x)
            case "extr", [x, y, count]:
                return self.shift_left(x, 64 - public(count)) + high(y, public(count))
            case _, [x, y] if name in SHIFTS:
                return self._shift(name, x, y)
            case _, [x, y] if name in LOGIC:
                return bitwise(LOGIC[name], x, y)
        raise unknown_instruction()

    def _choose(self, name: str, holds: Value, values: list[Value]) -> Value:
        match name, values:
            case "csel", [x, y]:
                return self.wrap(y + holds * (x - y))
            case "cneg", [x]:
                return self.wrap(x - 2 * (holds * x))
            case "cinc", [x]:
                return self.wrap(x + holds)
            case "cset", []:
                return holds
            case "csetm", []:
                return holds * self.ones
        raise unknown_instruction()

    def _transfer(self, name: str, operands: list[str]) -> None:
        step = operands.pop() if operands[-1].startswith("#") else None
        *registers, place = operands
        found = re.fullmatch(r"\[(\w+)(?:, (#\S+))?\](!?)", place)
        if not found:
            raise unknown_instruction()
        address = self.wrap(self.get(found[1]) + self.get(found[2] or "#0"))
        if registers[0].startswith("q"):
            registers = [f"{register}.{i}" for register in registers for i in range(2)]
        for i, register in enumerate(registers):
            require(not register.startswith("w"), "half a word is moved")
            if name.startswith("ld"):
                self.put(register, self.load(address + 8 * i))
            else:
                self.store(address + 8 * i, self.get(register))
        if found[3] or step:
            self.put(found[1], self.wrap(address + self.get(step or "#0")))
