"""Polynomials with integer coefficients, in numbered variables."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import prod

# A product of variables, in ascending order and with repeats.
Monomial = tuple[int, ...]
Interval = tuple[int, int]


class Polynomial:
    __slots__ = ("terms",)

    def __init__(self, terms: Iterable[tuple[Monomial, int]] = ()) -> None:
        total: dict[Monomial, int] = {}
        for monomial, coefficient in terms:
            total[monomial] = total.get(monomial, 0) + coefficient
        self.terms = {monomial: c for monomial, c in total.items() if c}

    def __add__(self, other: Polynomial | int) -> Polynomial:
        terms = [((), other)] if isinstance(other, int) else other.terms.items()
        return Polynomial([*self.terms.items(), *terms])

    def __sub__(self, other: Polynomial | int) -> Polynomial:
        return self + other * -1

    def __mul__(self, other: Polynomial | int) -> Polynomial:
        if isinstance(other, int):
            return Polynomial((monomial, c * other) for monomial, c in self.terms.items())
        return Polynomial(
            (tuple(sorted(x + y)), c * d)
            for x, c in self.terms.items()
            for y, d in other.terms.items()
        )

    def divided(self, divisor: int) -> Polynomial:
        assert all(c % divisor == 0 for c in self.terms.values())
        return Polynomial((monomial, c // divisor) for monomial, c in self.terms.items())

    def variables(self) -> set[int]:
        return {variable for monomial in self.terms for variable in monomial}

    def at(self, values: Sequence[int]) -> int:
        return sum(c * prod(values[v] for v in monomial) for monomial, c in self.terms.items())

    def interval(self, ranges: Sequence[Interval]) -> Interval:
        ends = [term_interval(monomial, c, ranges) for monomial, c in self.terms.items()]
        return sum(end[0] for end in ends), sum(end[1] for end in ends)


def constant(value: int) -> Polynomial:
    return Polynomial([((), value)])


def variable(number: int) -> Polynomial:
    return Polynomial([((number,), 1)])


def term_interval(monomial: Monomial, coefficient: int, ranges: Sequence[Interval]) -> Interval:
    """No variable is ever negative, so a product is least and greatest where its factors are."""
    least = most = coefficient
    for number in monomial:
        least *= ranges[number][0]
        most *= ranges[number][1]
    return (least, most) if coefficient > 0 else (most, least)
