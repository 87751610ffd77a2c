"""Global reasoning: replace variables by their definitions, from the latest to the earliest."""

from collections import defaultdict
from math import gcd

from prover.polynomial import Monomial, Polynomial, term_interval
from prover.system import Definition, System


class _Expansion:
    """`scale` times a polynomial, with its terms filed under the variable to be replaced first."""

    def __init__(self, system: System, definitions: dict[int, Definition], x: Polynomial) -> None:
        self.system, self.definitions = system, definitions
        self.files: defaultdict[int, dict[Monomial, int]] = defaultdict(dict)
        self.scale = 1
        # The sum of each term's greatest value.
        self.most = 0
        for monomial, coefficient in x.terms.items():
            self._add(monomial, coefficient)

    def _add(self, monomial: Monomial, coefficient: int) -> None:
        if len(monomial) > 1:
            # A bit is its own square. Other bits' squares are left to cancel.
            bits = self.system.switches.intersection(monomial)
            monomial = tuple(sorted([*bits, *(v for v in monomial if v not in bits)]))
        file = self.files[next((v for v in reversed(monomial) if v in self.definitions), -1)]
        old = file.pop(monomial, 0)
        if new := old + coefficient:
            file[monomial] = new
        self.most += self._most(monomial, new) - self._most(monomial, old)

    def _most(self, monomial: Monomial, coefficient: int) -> int:
        return coefficient and term_interval(monomial, coefficient, self.system.ranges)[1]

    def replace(self, number: int) -> None:
        definition = self.definitions[number]
        # A square of the variable comes back to this file once.
        while self.files.get(number):
            self._rescale(definition.factor // gcd(definition.factor, *self.files[number].values()))
            for monomial, coefficient in self.files.pop(number).items():
                self.most -= self._most(monomial, coefficient)
                i = monomial.index(number)
                rest, share = monomial[:i] + monomial[i + 1 :], coefficient // definition.factor
                for inner, c in definition.value.terms.items():
                    self._add(rest + inner, share * c)

    def _rescale(self, factor: int) -> None:
        if factor > 1:
            self.scale *= factor
            self.most *= factor
            for file in self.files.values():
                for monomial in file:
                    file[monomial] *= factor


def expand(system: System, x: Polynomial) -> Polynomial:
    """x in terms of inputs and quotients. The carries that the code passes on cancel here."""
    expansion = _Expansion(system, system.by_quotients, x)
    for number in reversed(system.by_quotients):
        expansion.replace(number)
    return Polynomial(expansion.files[-1].items())


def is_at_most(system: System, x: Polynomial, ceiling: int) -> bool:
    """Bounds x by writing it in terms of inputs and remainders.

    The top word of a product then becomes (a b - the lower words)/2^n, whose bound is evident.
    Every step on the way is exact, so the bound of any of them will do.
    """
    definitions = dict(system.by_remainders)
    for quotient in system.switches & definitions.keys() - system.by_quotients.keys():
        # A sign stays, so that its square can go. Its remainder is the variable before it.
        del definitions[quotient]
        definitions[quotient - 1] = system.by_quotients[quotient - 1]
    expansion = _Expansion(system, definitions, x)
    for number in sorted(definitions, reverse=True):
        expansion.replace(number)
        if expansion.most // expansion.scale <= ceiling:
            return True
    return False
