"""The variables of a proof, and the equations that define them."""

import random
from dataclasses import dataclass

from prover.polynomial import Interval, Polynomial, variable

SAMPLES = 6


@dataclass(frozen=True)
class Definition:
    """`factor` times a variable equals `value`, whose defined variables are all earlier."""

    factor: int
    value: Polynomial


class System:
    """Every variable is an integer in its range, and none is negative."""

    def __init__(self) -> None:
        self.ranges: list[Interval] = []
        # Polynomials that are zero, and for each variable those that it occurs in.
        self.equations: list[Polynomial] = []
        self.occurrences: list[list[int]] = []
        # A division has two variables and one equation, so it can be read in two ways.
        self.by_quotients: dict[int, Definition] = {}
        self.by_remainders: dict[int, Definition] = {}
        # The bits that multiply other variables, as a sign does.
        self.switches: set[int] = set()
        # Some runs on actual numbers. They only tell what is not worth trying to prove.
        self.samples: list[list[int]] = [[] for _ in range(SAMPLES)]
        self._random = random.Random(0)

    def _add(self, interval: Interval, samples: list[int]) -> int:
        assert interval[0] >= 0 and all(interval[0] <= x <= interval[1] for x in samples)
        self.ranges.append(interval)
        self.occurrences.append([])
        for run, value in zip(self.samples, samples, strict=True):
            run.append(value)
        return len(self.ranges) - 1

    def _equate(self, zero: Polynomial) -> None:
        for number in zero.variables():
            self.occurrences[number].append(len(self.equations))
        self.equations.append(zero)
        products = (monomial for monomial in zero.terms if len(monomial) > 1)
        self.switches.update(v for monomial in products for v in monomial if self.is_bit(v))

    def sample(self, x: Polynomial) -> list[int]:
        return [x.at(run) for run in self.samples]

    def is_bit(self, number: int) -> bool:
        return self.ranges[number][1] <= 1

    def new_input(self, least: int, most: int) -> Polynomial:
        span, pick = most - least, self._random
        mixed = [pick.choice([0, span, pick.randint(0, span)]) for _ in range(SAMPLES - 2)]
        return variable(self._add((0, span), [0, span, *mixed])) + least

    def name(self, x: Polynomial, least: int, most: int) -> Polynomial:
        """A variable for x, which the caller has shown to lie within these bounds."""
        offset = min(least, 0)
        x -= offset
        number = self._add((least - offset, most - offset), self.sample(x))
        self._equate(x - variable(number))
        self.by_quotients[number] = self.by_remainders[number] = Definition(1, x)
        return variable(number) + offset

    def divide(self, x: Polynomial, bits: int, most: int) -> tuple[Polynomial, Polynomial]:
        """Variables for x over 2^bits, and for the remainder, which is at most `most`."""
        least, greatest = (end >> bits for end in x.interval(self.ranges))
        x -= least << bits
        samples = self.sample(x)
        r = self._add((0, most), [value % (1 << bits) for value in samples])
        q = self._add((0, greatest - least), [value >> bits for value in samples])
        self._equate(x - variable(q) * (1 << bits) - variable(r))
        self.by_quotients[r] = Definition(1, x - variable(q) * (1 << bits))
        self.by_remainders[q] = Definition(1 << bits, x - variable(r))
        return variable(q) + least, variable(r)
