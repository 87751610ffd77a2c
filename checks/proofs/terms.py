"""Expressions over the integers: the language in which instructions and contracts are written.

A term is an input, a sum, a product, a quotient or remainder by a power of two, or a bitwise
operation. Nothing wraps unless it says so. Equal expressions are the same object, and what has no
input in it is a plain `int`.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

Kind = Literal["input", "sum", "product", "low", "high", "and", "or", "xor"]
BITWISE: dict[Kind, Callable[[int, int], int]] = {
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
}


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Term:
    kind: Kind
    operands: tuple[Value, ...]
    # A sum's coefficients and then its constant, or the bits of a quotient or remainder.
    numbers: tuple[int, ...]
    name: str
    # Bounds that are evident from the operands' bounds.
    least: int
    most: int
    # A term is made after its operands.
    serial: int

    def __add__(self, other: Value) -> Value:
        return linear([(1, self), (1, other)])

    def __sub__(self, other: Value) -> Value:
        return linear([(1, self), (-1, other)])

    def __rsub__(self, other: int) -> Value:
        return linear([(-1, self), (1, other)])

    def __neg__(self) -> Value:
        return linear([(-1, self)])

    def __mul__(self, other: Value) -> Value:
        if isinstance(other, int):
            return linear([(other, self)])
        ends = [x * y for x in bounds(self) for y in bounds(other)]
        return _make("product", _in_order(self, other), (), min(ends), max(ends))

    __radd__ = __add__
    __rmul__ = __mul__


Value: TypeAlias = Term | int

_TERMS: dict[object, Term] = {}


def _make(
    kind: Kind,
    operands: tuple[Value, ...],
    numbers: tuple[int, ...],
    least: int,
    most: int,
    name: str = "",
) -> Term:
    key = (kind, operands, numbers, name, least, most)
    if key not in _TERMS:
        _TERMS[key] = Term(kind, operands, numbers, name, least, most, len(_TERMS))
    return _TERMS[key]


def _in_order(*values: Value) -> tuple[Value, ...]:
    return tuple(sorted(values, key=lambda x: x.serial if isinstance(x, Term) else len(_TERMS)))


def bounds(x: Value) -> tuple[int, int]:
    return (x, x) if isinstance(x, int) else (x.least, x.most)


def fits(x: Value, bits: int) -> bool:
    least, most = bounds(x)
    return least >= 0 and most >> bits == 0


def unknown(name: str, least: int, most: int) -> Term:
    return _make("input", (), (), least, most, name)


def linear(parts: Iterable[tuple[int, Value]]) -> Value:
    """The sum of each coefficient times its value."""
    coefficients: dict[Value, int] = {}
    constant = 0
    for factor, x in parts:
        if isinstance(x, int):
            constant += factor * x
        elif x.kind == "sum":
            constant += factor * x.numbers[-1]
            for inner, coefficient in zip(x.operands, x.numbers, strict=False):
                coefficients[inner] = coefficients.get(inner, 0) + factor * coefficient
        else:
            coefficients[x] = coefficients.get(x, 0) + factor
    operands = _in_order(*(x for x, coefficient in coefficients.items() if coefficient))
    numbers = (*(coefficients[x] for x in operands), constant)
    if not operands:
        return constant
    if numbers == (1, 0):
        return operands[0]
    ends = [sorted(coefficients[x] * end for end in bounds(x)) for x in operands]
    least, most = (constant + sum(side) for side in zip(*ends, strict=True))
    return _make("sum", operands, numbers, least, most)


def low(x: Value, bits: int) -> Value:
    """x modulo 2^bits."""
    least, most = bounds(x)
    if least >> bits != most >> bits:
        return _make("low", (x,), (bits,), 0, (1 << bits) - 1)
    offset = least >> bits << bits
    if isinstance(x, Term) and x.kind == "sum" and len(x.operands) > 1:
        # It cannot wrap. It stays a term of its own, so that a proof can reason about it.
        return _make("low", (x,), (bits,), least - offset, most - offset)
    return x - offset if offset else x


def high(x: Value, bits: int) -> Value:
    """x over 2^bits, rounded down."""
    least, most = bounds(x)
    if least >> bits == most >> bits:
        return least >> bits
    if isinstance(x, Term) and x.kind == "xor":
        return bitwise("xor", *(high(operand, bits) for operand in x.operands))
    return x if bits == 0 else _make("high", (x,), (bits,), least >> bits, most >> bits)


def signed(x: Value, bits: int) -> Value:
    """The low bits of x, read in two's complement."""
    half = 1 << bits - 1
    return low(x + half, bits) - half


def bitwise(kind: Kind, x: Value, y: Value) -> Value:
    """And, or or exclusive or, of values that are not negative."""
    if isinstance(x, int) and isinstance(y, int):
        return BITWISE[kind](x, y)
    if x is y:
        return 0 if kind == "xor" else x
    x, y = _in_order(x, y)
    width = max(bounds(x)[1], bounds(y)[1]).bit_length()
    assert fits(x, width) and fits(y, width)
    if y == 0:
        return 0 if kind == "and" else x
    if y == (1 << width) - 1 and kind == "xor":
        return y - x
    return _make(kind, (x, y), (), 0, (1 << width) - 1)


def join(words: Iterable[Value], bits: int) -> Value:
    """The integer that has these words, from the lowest up."""
    return linear((1 << bits * i, word) for i, word in enumerate(words))


def reachable(roots: Iterable[Value]) -> list[Term]:
    """The roots and all that they are made of, each after its operands."""
    found: set[Term] = set()
    waiting = list(roots)
    while waiting:
        term = waiting.pop()
        if isinstance(term, Term) and term not in found:
            found.add(term)
            waiting += term.operands
    return sorted(found, key=lambda term: term.serial)


def evaluate(roots: list[Value], inputs: Mapping[Term, int]) -> list[int]:
    """What the roots come to. This is the definition of each kind of term."""
    values = dict(inputs)

    def value(x: Value) -> int:
        return x if isinstance(x, int) else values[x]

    for term in reachable(roots):
        x = [value(operand) for operand in term.operands]
        match term.kind:
            case "input":
                pass
            case "sum":
                values[term] = sum(map(operator.mul, term.numbers, [*x, 1]))
            case "product":
                values[term] = x[0] * x[1]
            case "low":
                values[term] = x[0] % (1 << term.numbers[0])
            case "high":
                values[term] = x[0] >> term.numbers[0]
            case _:
                values[term] = BITWISE[term.kind](*x)
        assert term.least <= values[term] <= term.most
    return [value(root) for root in roots]
