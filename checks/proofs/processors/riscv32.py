"""RV32IMC. It has no flags: a carry is found by comparing."""

import capstone

from processors.base import Processor, public, unknown_instruction
from processors.program import Instruction
from terms import Kind, Term, Value, bitwise, fits, high

LOGIC: dict[str, Kind] = {"and": "and", "or": "or", "xor": "xor"}
# Other names, and forms with an immediate.
SAME = {f"{name}i": name for name in ["add", "and", "or", "xor", "sll", "srl", "sra"]}
SAME |= {"addi16sp": "add", "addi4spn": "add", "lwsp": "lw", "swsp": "sw", "li": "mv"}


class Riscv32(Processor):
    BITS = 32
    DECODER = (capstone.CS_ARCH_RISCV, capstone.CS_MODE_RISCV32 | capstone.CS_MODE_RISCVC)
    ARGUMENTS = tuple(f"a{i}" for i in range(8))
    SAVED = ("gp", "tp", *(f"s{i}" for i in range(12)))
    REGISTERS = ("ra", *ARGUMENTS, *SAVED, *(f"t{i}" for i in range(7)))

    def link(self, address: int) -> None:
        self.put("ra", address)

    def return_from_call(self) -> None:
        self.pc = public(self.get("ra"))

    def get(self, register: str) -> Value:
        if register == "zero":
            return 0
        return super().get(register) if register[0].isalpha() else int(register, 0) & self.ones

    def execute(self, instruction: Instruction) -> None:
        name = instruction.mnemonic.removeprefix("c.")
        name = SAME.get(name, name)
        match name, *instruction.operands:
            case "mv", target, source:
                self.put(target, self.get(source))
            case "lui", target, upper:
                self.put(target, self.wrap(self.get(upper) * (1 << 12)))
            case "lw", target, place:
                self.put(target, self.load(self._address(place)))
            case "sw", source, place:
                self.store(self._address(place), self.get(source))
            case ("nop",):
                pass
            case ("ret",):
                self.return_from_call()
            case "jr", target:
                self.pc = public(self.get(target))
            case "j", offset:
                self._jump(offset)
            case "jal", *register, offset:
                self.put(register[0] if register else "ra", self.pc)
                self._jump(offset)
            case "beq" | "bne" | "beqz" | "bnez", *compared, offset:
                x, y = (public(self.get(register)) for register in [*compared, "zero"][:2])
                if (x == y) == name.startswith("beq"):
                    self._jump(offset)
            case _, target, *sources if sources:
                # With one source, the target is the first operand too.
                self.put(target, self._compute(name, *map(self.get, [target, *sources][-2:])))
            case _:
                raise unknown_instruction()

    def _compute(self, name: str, x: Value, y: Value) -> Value:
        match name:
            case "add":
                return self.wrap(x + y)
            case "sub":
                return self.wrap(x - y)
            case "mul":
                return self.wrap(x * y)
            case "mulhu":
                return high(x * y, 32)
            case "sltu":
                return _is_below(x, y)
            case "sll":
                return self.shift_left(x, public(y) % 32)
            case "srl":
                return high(x, public(y) % 32)
            case "sra":
                return self.shift_signed(x, public(y) % 32)
            case _ if name in LOGIC:
                return bitwise(LOGIC[name], x, y)
        raise unknown_instruction()

    def _jump(self, offset: str) -> None:
        self.pc = self.trace[-1] + int(offset, 0)

    def _address(self, place: str) -> Value:
        offset, base = place.rstrip(")").split("(")
        return self.wrap(self.get(base) + self.get(offset or "0"))


def _is_below(x: Value, y: Value) -> Value:
    """1 if x < y, as the same term as the carry or the top bit that it stands for."""
    if isinstance(x, Term) and x.kind == "low" and x.numbers == (32,):
        (total,) = x.operands
        # A wrapped sum of two words is below one of them exactly if it carried.
        if fits(total - y, 32):
            return high(total, 32)
    if y == 1 << 31:
        return 1 - high(x, 31)
    return -high(x - y, 32)
