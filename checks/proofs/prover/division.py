"""Quotients and remainders by powers of two, with a new variable only if there is no better way."""

from math import gcd

from prover.polynomial import Interval, Polynomial, constant, variable
from prover.propagation import Assumption, narrow, settle
from prover.substitution import is_at_most
from prover.system import System

Division = tuple[Polynomial, Polynomial]

# How many of the latest choices a proof by cases tries.
CASES = 3


class Divider:
    def __init__(self, system: System) -> None:
        self.system = system
        # The bits that the code has used to choose between two values, as a mask or a sign.
        self.choices: list[int] = []
        self._done: dict[object, Division] = {}
        # For the remainder of a value that may be negative: the value's bounds, and its quotient.
        self._signs: dict[int, tuple[Interval, Polynomial]] = {}

    def interval(self, x: Polynomial) -> Interval:
        return x.interval(self.system.ranges)

    def name(self, x: Polynomial, least: int, most: int) -> Polynomial:
        """x as a multiple of one variable, given bounds that have been shown."""
        own = self.interval(x)
        least, most = max(least, own[0]), min(most, own[1])
        if least == most:
            return constant(least)
        if own == (least, most) and [len(monomial) for monomial in x.terms if monomial] == [1]:
            return x
        factor = gcd(*x.terms.values())
        return self.system.name(x.divided(factor), -(-least // factor), most // factor) * factor

    def is_within(self, x: Polynomial, least: int, most: int) -> bool:
        """Tries every method to show these bounds."""
        return all(
            self._cannot_exceed(y, ceiling, [])
            or is_at_most(self.system, y, ceiling)
            or any(
                all(self._cannot_exceed(y, ceiling, [(variable(bit), v, v)]) for v in (0, 1))
                for bit in self._cases(y)
            )
            for y, ceiling in [(x, most), (x * -1, -least)]
        )

    def _cannot_exceed(self, x: Polynomial, ceiling: int, given: list[Assumption]) -> bool:
        most = self.interval(x)[1]
        return most <= ceiling or narrow(self.system, [*given, (x, ceiling + 1, most)]) is None

    def _cases(self, x: Polynomial) -> list[int]:
        own = sorted(filter(self.system.is_bit, x.variables()), reverse=True)
        return list(dict.fromkeys([*dict.fromkeys(reversed(self.choices))][:CASES] + own[:CASES]))

    def by_constant(self, x: Polynomial, bits: int) -> Division | None:
        """The division, if its quotient is always the same: a dropped carry is zero."""
        quotient, *others = {value >> bits for value in self.system.sample(x)}
        rest, most = x - (quotient << bits), (1 << bits) - 1
        if others or not self.is_within(rest, 0, most):
            return None
        return constant(quotient), self.name(rest, 0, most)

    def by_cases(self, x: Polynomial, bits: int, cases: list[int] | None = None) -> Division | None:
        """The division, if one bit decides its quotient: a dropped carry repeats a sign."""
        for bit in self._cases(x) if cases is None else cases:
            if (clear := self._quotient_if(x, bits, bit, 0)) is None:
                continue
            if (set_ := self._quotient_if(x, bits, bit, 1)) is not None:
                quotient = variable(bit) * (set_ - clear) + clear
                self.choices.append(bit)
                return quotient, self.name(x - quotient * (1 << bits), 0, (1 << bits) - 1)
        return None

    def _quotient_if(self, x: Polynomial, bits: int, bit: int, value: int) -> int | None:
        given = [(variable(bit), value, value)]
        ranges = narrow(self.system, given)
        if ranges is None:
            return None
        least, most = (end >> bits for end in settle(x, ranges).interval(ranges))
        for quotient in range(least, most + 1) if most - least < 3 else []:
            rest = x - (quotient << bits)
            if least == most or (
                self._cannot_exceed(rest, (1 << bits) - 1, given)
                and self._cannot_exceed(rest * -1, 0, given)
            ):
                return quotient
        return None

    def divide(self, x: Polynomial, bits: int, is_dropped: bool = False) -> Division:
        """The same division always gets the same variables, so that they can cancel."""
        key = frozenset(x.terms.items()), bits
        if key not in self._done:
            self._done[key] = (
                self._by_shape(x, bits, is_dropped)
                or (self.by_cases(x, bits) if is_dropped else None)
                or self._by_variables(x, bits)
            )
        return self._done[key]

    def _by_shape(self, x: Polynomial, bits: int, is_dropped: bool) -> Division | None:
        least, most = self.interval(x)
        if least >> bits == most >> bits:
            return constant(least >> bits), x - (least >> bits << bits)

        number, *others = x.variables()
        if not others and self.system.is_bit(number):
            return self.by_cases(x, bits, [number])
        if x.terms == {(number,): 1} and number in self._signs:
            # Above its own size, a value in two's complement has only copies of its sign.
            (least, most), quotient = self._signs[number]
            width = self.system.ranges[number][1].bit_length()
            if -1 << bits <= least and most < 1 << bits:
                copies = quotient * (1 - (1 << width - bits))
                self.choices += copies.variables()
                return copies, self.name(x - copies * (1 << bits), 0, (1 << bits) - 1)

        # A shifted value, with something in the bits that the shift has cleared.
        for shift in sorted({min(trailing_zeros(c), bits) for c in x.terms.values()} - {0})[::-1]:
            upper = Polynomial(term for term in x.terms.items() if term[1] % (1 << shift) == 0)
            lower = x - upper
            least, most = self.interval(lower)
            if least >= 0 and most >> shift == 0:
                upper = upper.divided(1 << shift)
                if shift == bits:
                    return upper, lower
                quotient, rest = self.divide(upper, bits - shift, is_dropped)
                return quotient, rest * (1 << shift) + lower
        return None

    def _by_variables(self, x: Polynomial, bits: int) -> Division:
        # A square is 0 or 1 modulo 4, so its remainder has room for a carry.
        is_square = [(len(m), len(set(m)), c) for m, c in x.terms.items()] == [(2, 1, 1)]
        most = (1 << bits) - (3 if is_square and bits >= 2 else 1)
        quotient, rest = self.system.divide(x, bits, most)
        least, most = self.interval(quotient)
        if most == least + 1 and not is_square:
            self._signs[max(rest.variables())] = self.interval(x - (most << bits)), quotient - most
        return quotient, rest


def trailing_zeros(value: int) -> int:
    return (value & -value).bit_length() - 1
