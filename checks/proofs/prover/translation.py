"""Turns terms into polynomials, and decides claims about them."""

import re
from math import gcd

from failure import Failure, require
from prover.division import Divider, trailing_zeros
from prover.polynomial import Polynomial, constant
from prover.substitution import expand
from prover.system import System
from terms import Term, Value, reachable


class Proof:
    """The equations of some terms and of all that they are made of."""

    def __init__(self, roots: list[Value]) -> None:
        self.system = System()
        self.divider = Divider(self.system)
        self._exact: dict[Term, Polynomial] = {}
        # Remainders whose quotient the code drops, and which was not shown to be constant. They
        # stay undivided for as long as the code computes modulo the same power of two.
        self._wrapped: dict[Term, Polynomial] = {}

        terms = reachable(roots)
        kept = {(term.operands, term.numbers) for term in terms if term.kind == "high"}
        for term in terms:
            if term.kind == "low" and (term.operands, term.numbers) not in kept:
                self._drop_quotient(term)
            elif term.kind not in ("sum", "product"):
                self.exact(term)

    def require_multiple(self, x: Value, modulus: int) -> None:
        """Shows that x is a multiple of the modulus. Only zero is a multiple of zero."""
        left = expand(self.system, self.exact(x)).terms.values()
        count = sum(gcd(c, modulus) != modulus for c in left)
        require(count == 0, f"the result is not shown to be right: {count} terms do not cancel")

    def require_within(self, x: Value, least: int, most: int) -> None:
        shown = self.divider.is_within(self.exact(x), least, most)
        require(shown, f"the result is not shown to be from {least:#x} to {most:#x}")

    def exact(self, x: Value) -> Polynomial:
        if isinstance(x, int):
            return constant(x)
        if x not in self._exact:
            self._exact[x] = self._translate(x)
        return self._exact[x]

    def _translate(self, term: Term) -> Polynomial:
        if term in self._wrapped:
            return self.divider.divide(self._wrapped[term], term.numbers[0], is_dropped=True)[1]
        x = [self.exact(operand) for operand in term.operands]
        match term.kind:
            case "input":
                return self.system.new_input(term.least, term.most)
            case "sum":
                return _sum(term, x)
            case "product":
                return x[0] * x[1]
            case "high":
                return self.divider.divide(x[0], term.numbers[0])[0]
            case "low":
                return self.divider.divide(x[0], term.numbers[0])[1]
            case _:
                return self._bitwise(term, *x)

    def _drop_quotient(self, term: Term) -> None:
        (operand,), (bits,) = term.operands, term.numbers
        if isinstance(operand, Term) and operand.kind == "low":
            # Part of a word. Others may divide that word at the same place.
            x = self.exact(operand)
        else:
            # A coefficient in the upper half stands for a negative one.
            size = 1 << bits
            terms = self._congruent(operand, bits).terms.items()
            x = Polynomial((m, size // 2 - (size // 2 - c) % size) for m, c in terms)
        if division := self.divider.by_constant(x, bits):
            self._exact[term] = division[1]
        else:
            self._wrapped[term] = x

    def _congruent(self, x: Value, bits: int) -> Polynomial:
        """A polynomial that equals x modulo 2^bits."""
        if isinstance(x, int):
            return constant(x)
        if x.kind == "sum":
            parts = zip(x.operands, x.numbers, strict=False)
            return _sum(x, [self._congruent(y, bits - trailing_zeros(c)) for y, c in parts])
        if x.kind == "product":
            return self._congruent(x.operands[0], bits) * self._congruent(x.operands[1], bits)
        if x in self._wrapped and x.numbers[0] >= bits:
            return self._wrapped[x]
        return self.exact(x)

    def _bitwise(self, term: Term, x: Polynomial, y: Polynomial) -> Polynomial:
        both = self._and(x, y) or self._and(y, x)
        if both is None:
            raise Failure("a bitwise operation has no mask, constant or disjoint operands")
        value = {"and": both, "or": x + y - both, "xor": x + y - both * 2}[term.kind]
        return self.divider.name(value, term.least, term.most) if both.terms else value

    def _and(self, x: Polynomial, y: Polynomial) -> Polynomial | None:
        if (
            self.divider.interval(y)[1] >> min(map(trailing_zeros, x.terms.values()), default=0)
            == 0
        ):
            return constant(0)
        if not x.variables():
            return self._and_constant(x.at([]), y)
        if len(x.variables()) == 1 and (ways := self._two_ways(x)):
            bit, clear, set_ = ways
            if_clear = self._and_constant(clear, y)
            return if_clear + bit * (self._and_constant(set_, y) - if_clear)
        return None

    def _and_constant(self, mask: int, y: Polynomial) -> Polynomial:
        if len(y.variables()) == 1 and (ways := self._two_ways(y)):
            bit, clear, set_ = ways
            return bit * ((mask & set_) - (mask & clear)) + (mask & clear)
        total = constant(0)
        for run in re.finditer("1+", f"{mask:b}"[::-1]):
            total += self.divider.divide(y, run.end())[1]
            if run.start():
                total -= self.divider.divide(y, run.start())[1]
        return total

    def _two_ways(self, x: Polynomial) -> tuple[Polynomial, int, int] | None:
        """If the one variable of x is a bit: that bit, and x for each of its values."""
        (number,) = x.variables()
        if not self.system.is_bit(number):
            return None
        self.divider.choices.append(number)
        return Polynomial([((number,), 1)]), x.terms.get((), 0), sum(x.terms.values())


def _sum(term: Term, operands: list[Polynomial]) -> Polynomial:
    parts = zip([*operands, constant(1)], term.numbers, strict=True)
    return Polynomial((m, factor * c) for x, factor in parts for m, c in x.terms.items())
