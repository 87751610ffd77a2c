"""x86-64 with BMI2 and ADX. Of the flags, only the two carries are modelled."""

import re

import capstone

from failure import require
from processors.base import Processor, public, unknown_instruction
from processors.program import Instruction
from terms import Kind, Value, bitwise, high, low

LOGIC: dict[str, Kind] = {"and": "and", "or": "or", "xor": "xor"}
NAMED = ["ax", "cx", "dx", "bx", "bp", "si", "di"]
# The registers that are the low halves of others.
HALVES = {f"e{x}": f"r{x}" for x in NAMED} | {f"r{i}d": f"r{i}" for i in range(8, 16)}


class X86_64(Processor):
    BITS = 64
    DECODER = (capstone.CS_ARCH_X86, capstone.CS_MODE_64)
    # Two vector registers serve to copy, and each of their words counts as a register.
    REGISTERS = (*HALVES.values(), "xmm0.0", "xmm0.1", "xmm1.0", "xmm1.1")
    ARGUMENTS = ("rdi", "rsi", "rdx", "rcx", "r8", "r9")
    SAVED = ("rbx", "rbp", "r12", "r13", "r14", "r15")

    def link(self, address: int) -> None:
        self._push(address)

    def get(self, register: str) -> Value:
        if register.startswith("qword ptr "):
            return self.load(self._address(register))
        if register in HALVES:
            return low(self.get(HALVES[register]), 32)
        if not register[0].isalpha():
            return int(register, 0) & self.ones
        return super().get("sp" if register == "rsp" else register)

    def put(self, register: str, value: Value) -> None:
        if register.startswith("qword ptr "):
            self.store(self._address(register), value)
        elif register in HALVES:
            super().put(HALVES[register], low(value, 32))
        else:
            super().put("sp" if register == "rsp" else register, value)

    def execute(self, instruction: Instruction) -> None:
        name = instruction.mnemonic
        match name, *instruction.operands:
            case "mov" | "movabs", target, source:
                self.put(target, self.get(source))
            case "lea", target, place:
                self.put(target, self._address(place))
            case "and", target, source if target in HALVES:
                self._logic(name, target, self.get(HALVES[target]), low(self.get(source), 32))
            case _, target, source if name in LOGIC:
                self._logic(name, target, self.get(target), self.get(source))
            case "movups", target, source:
                self._copy_vector(target, source)
            case "push", source:
                self._push(self.get(source))
            case "pop", target:
                self.put(target, self._pop())
            case ("ret",):
                self.pc = public(self._pop())
            case _, target, *sources if target not in HALVES:
                self._compute(name, target, sources)
            case _:
                raise unknown_instruction()

    def _logic(self, name: str, target: str, x: Value, y: Value) -> None:
        self.put(target, bitwise(LOGIC[name], x, y))
        self.flags = {"c": 0, "o": 0}

    def _compute(self, name: str, target: str, sources: list[str]) -> None:
        if name == "mulx":
            product = self.get("rdx") * self.get(sources[1])
            self.put(sources[0], low(product, 64))
            self.put(target, high(product, 64))
            return
        match name, [self.get(operand) for operand in [target, *sources]]:
            case "add" | "adc", [x, y]:
                total = x + y + (self.flag("c") if name == "adc" else 0)
                result, self.flags = self.wrap(total), {"c": high(total, 64)}
            case "sub" | "sbb", [x, y]:
                total = x - y - (self.flag("c") if name == "sbb" else 0)
                result, self.flags = self.wrap(total), {"c": -high(total, 64)}
            case "neg", [x]:
                result, self.flags = self.wrap(-x), {"c": -high(-x, 64)}
            case "adcx" | "adox", [x, y]:
                flag = name[2]
                total = x + y + self.flag(flag)
                result, self.flags[flag] = self.wrap(total), high(total, 64)
            case "imul", [_, x, y]:
                result, self.flags = self.wrap(x * y), {}
            case "btr", [x, 63]:
                result, self.flags = low(x, 63), {"c": high(x, 63)}
            case "shlx" | "shrx", [_, x, count]:
                result = self._shift(name[:3], x, count)
            case "shl" | "shr" | "sar", [x, count]:
                result, self.flags = self._shift(name, x, count), {}
            case _:
                raise unknown_instruction()
        self.put(target, result)

    def _shift(self, name: str, x: Value, count: Value) -> Value:
        shift = {"shl": self.shift_left, "shr": high, "sar": self.shift_signed}[name]
        return shift(x, public(count) % 64)

    def _address(self, place: str) -> Value:
        """A sum of registers and numbers. The proofs meet no scaled index."""
        found = re.fullmatch(r"(?:\w+ ptr )?\[(.*)\]", place)
        if not found:
            raise unknown_instruction()
        parts = found[1].replace("- ", "+ -").split(" + ")
        require(not HALVES.keys() & parts, "an address has 32 bits")
        return self.wrap(sum(map(self.get, parts)))

    def _copy_vector(self, target: str, source: str) -> None:
        for i in range(2):
            if target.startswith("xmmword"):
                self.store(self._address(target) + 8 * i, self.get(f"{source}.{i}"))
            else:
                self.put(f"{target}.{i}", self.load(self._address(source) + 8 * i))

    def _push(self, value: Value) -> None:
        self.put("sp", self.get("sp") - 8)
        self.store(self.get("sp"), value)

    def _pop(self) -> Value:
        self.put("sp", self.get("sp") + 8)
        return self.load(self.get("sp") - 8)
