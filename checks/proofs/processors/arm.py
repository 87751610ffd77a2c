"""32-bit Arm, in both of its instruction sets. Of the flags, only carry and zero are modelled."""

import re

import capstone

from failure import require
from processors.base import Processor, public, unknown_instruction
from processors.program import Instruction
from terms import Kind, Value, bitwise, high, low

ALIASES = {"sb": "r9", "sl": "r10", "fp": "r11", "ip": "r12"}
LOGIC: dict[str, Kind] = {"and": "and", "bic": "and", "orr": "or", "eor": "xor"}
SHIFTS = ("lsl", "lsr", "asr", "ror")
# Those that compute a register, and set flags if an `s` follows.
COMPUTING = (*LOGIC, *SHIFTS, "add", "adc", "sub", "sbc", "rsb", "mov", "mvn", "mul")
BRANCHES = {"beq": ("z", 1), "bne": ("z", 0), "bhs": ("c", 1), "blo": ("c", 0)}


class Arm(Processor):
    BITS = 32
    DECODER = (capstone.CS_ARCH_ARM, capstone.CS_MODE_ARM)
    REGISTERS = (*(f"r{i}" for i in range(13)), "lr")
    ARGUMENTS = REGISTERS[:4]
    SAVED = REGISTERS[4:12]
    # The low bit of a code address in a register.
    MODE = 0

    def link(self, address: int) -> None:
        self.put("lr", address | self.MODE)

    def return_from_call(self) -> None:
        self.put("pc", self.get("lr"))

    def get(self, register: str) -> Value:
        if register.startswith("#"):
            return int(register[1:], 0) & self.ones
        return super().get(ALIASES.get(register, register))

    def put(self, register: str, value: Value) -> None:
        if register == "pc":
            require(public(value) & 1 == self.MODE, "it changes the instruction set")
            self.pc = public(value) & ~1
        else:
            super().put(ALIASES.get(register, register), value)

    def execute(self, instruction: Instruction) -> None:
        name = instruction.mnemonic.removesuffix(".w")
        name = {"addw": "add", "subw": "sub", "movw": "mov"}.get(name, name)
        match name, *instruction.operands:
            case _, target, *sources if name.removesuffix("s") in COMPUTING:
                self._compute(name, target, sources)
            case "cmp", x, y:
                self._set_flags(*self._add("sub", self.get(x), self.get(y)))
            case "movt", target, upper:
                self.put(target, low(self.get(target), 16) + self.get(upper) * (1 << 16))
            case "uxth", target, x:
                self.put(target, low(self.get(x), 16))
            case "mla", target, x, y, z:
                self.put(target, self.wrap(self.get(x) * self.get(y) + self.get(z)))
            case "umull" | "umaal", lower, upper, x, y:
                total = self.get(x) * self.get(y)
                if name == "umaal":
                    total += self.get(lower) + self.get(upper)
                self.put(lower, low(total, 32))
                self.put(upper, high(total, 32))
            case ("nop",):
                pass
            case "b", target:
                self.pc = public(self.get(target))
            case "bl", target:
                self.link(self.pc)
                self.pc = public(self.get(target))
            case "bx", target:
                self.put("pc", self.get(target))
            case _, target if name in BRANCHES:
                flag, wanted = BRANCHES[name]
                if public(self.flag(flag)) == wanted:
                    self.pc = public(self.get(target))
            case _:
                self._transfer(name, instruction.operands)

    def _compute(self, mnemonic: str, target: str, sources: list[str]) -> None:
        name, shifter = mnemonic.removesuffix("s"), sources[-1].split()
        if is_shifted := shifter[0] in SHIFTS:
            sources = sources[:-1]
        # With one source, the target is the first operand too.
        x, y = (self.get(register) for register in [target, *sources][-2:])
        if is_shifted:
            y = self._shift(shifter[0], y, self.get(shifter[1]))[0]

        # A logical instruction takes its carry from the shift, or from an immediate's rotation.
        is_rotated = sources[-1].startswith("#") and public(y) > 0xFF
        carry = None if is_shifted or is_rotated else self.flags.get("c")
        if name in SHIFTS:
            result, carry = self._shift(name, x, y)
        elif name in LOGIC:
            result = bitwise(LOGIC[name], x, self.ones - y if name == "bic" else y)
        elif name == "mov":
            result = y
        elif name == "mvn":
            result = self.ones - y
        elif name == "mul":
            result = self.wrap(x * y)
        else:
            result, carry = self._add(name, x, y)
        self.put(target, result)
        if mnemonic != name:
            self._set_flags(result, carry)

    def _add(self, name: str, x: Value, y: Value) -> tuple[Value, Value]:
        """The result and the carry, which a subtraction sets if it does not borrow."""
        if name in ("add", "adc"):
            total = x + y + (self.flag("c") if name == "adc" else 0)
            return low(total, 32), high(total, 32)
        total = y - x if name == "rsb" else x - y - (1 - self.flag("c") if name == "sbc" else 0)
        return low(total, 32), high(total, 32) + 1

    def _shift(self, name: str, x: Value, by: Value) -> tuple[Value, Value | None]:
        """The result, and the last bit to leave if that is the only one."""
        count = public(by)
        require(0 < count < 32, "the count of a shift is out of range")
        if name == "lsl":
            return self.shift_left(x, count), high(x, 31) if count == 1 else None
        if name == "lsr":
            return high(x, count), low(x, 1) if count == 1 else None
        if name == "asr":
            return self.shift_signed(x, count), None
        return high(x, count) + self.shift_left(x, 32 - count), None

    def _set_flags(self, result: Value, carry: Value | None) -> None:
        self.flags = {} if carry is None else {"c": carry}
        if isinstance(result, int):
            self.flags["z"] = int(result == 0)

    def _transfer(self, name: str, operands: tuple[str, ...]) -> None:
        match name, *operands:
            case "push", group:
                self.put("sp", self.get("sp") - 4 * len(_members(group)))
                self._move("st", _members(group), self.get("sp"))
            case "pop", group:
                self._transfer("ldm", ("sp!", group))
            case "ldm" | "stm", base, group:
                start = self.get(base.rstrip("!"))
                self._move(name, _members(group), start)
                if base.endswith("!"):
                    self.put(base[:-1], start + 4 * len(_members(group)))
            case "ldr" | "str", register, place, step if step.startswith("#"):
                self._move(name, [register], self._address(place))
                self.put(place[1:-1], self.wrap(self._address(place) + self.get(step)))
            case "ldr" | "str" | "ldrd" | "strd", *registers, place:
                self._move(name, registers, self._address(place))
            case "ldrh", register, place:
                address = self._address(place)
                require(address % 2 == 0, "an address is odd")
                half = high if address & 2 else low
                self.put(register, half(self.load(address & ~3), 16))
            case _:
                raise unknown_instruction()

    def _move(self, name: str, registers: list[str], start: Value) -> None:
        for i, register in enumerate(registers):
            if name.startswith("ld"):
                self.put(register, self.load(start + 4 * i))
            else:
                self.store(start + 4 * i, self.get(register))

    def _address(self, place: str) -> int:
        found = re.fullmatch(r"\[(\w+)(?:, (#\S+))?\]", place)
        if not found:
            raise unknown_instruction()
        # The program counter reads as two instructions ahead, rounded down to a word.
        pc = self.trace[-1] + (4 if self.MODE else 8) & ~3
        base = pc if found[1] == "pc" else self.get(found[1])
        return public(self.wrap(base + self.get(found[2] or "#0")))


class Thumb(Arm):
    DECODER = (capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB)
    MODE = 1


def _members(group: str) -> list[str]:
    return group.strip("{}").split(", ")
