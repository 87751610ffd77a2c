"""The form of a routine's contract."""

from collections.abc import Callable
from dataclasses import dataclass

from terms import Value

PRIMES = {m: 2**255 - m for m in (19, 3957, 18651)}
P224 = 2**224 - 2**96 + 1


@dataclass(frozen=True)
class Number:
    """An integer in words, from the lowest up. It is in two's complement if it may be negative."""

    # The register that points to the words, or the registers that hold them.
    place: str | tuple[str, ...]
    bits: int = 256
    least: int = 0
    most: int = 2**256 - 1


@dataclass(frozen=True)
class Constant:
    """A public word in a register. The routine is proved anew for each value that it is given."""

    register: str
    # The values that Rust may pass. Those of the fused routines are found in their code.
    values: tuple[int, ...] = ()


@dataclass(frozen=True)
class Contract:
    """For all operands within their bounds, the result is within its own, and
    `scale` result = `value`(operands) modulo `modulus`. A modulus of 0 asks for equality."""

    result: Number
    operands: tuple[Number | Constant, ...]
    value: Callable[..., Value]
    modulus: int
    scale: int = 1
    # Whether Rust calls it. Then it must also keep to the C convention.
    is_entry: bool = True
    # Whether it takes two proofs, one for each value of its operand's top bit.
    by_top_bit: bool = False


@dataclass(frozen=True)
class Call:
    """What a proof takes as given."""

    constants: tuple[int, ...] = ()
    # The operands that lie at the result's address. The others do not overlap it.
    overwritten: tuple[int, ...] = ()
    top_bit: int | None = None
