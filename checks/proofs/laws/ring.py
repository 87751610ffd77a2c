"""Polynomials over a prime field, modulo the equations of some points."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from failure import require

# A monomial is one integer, with each symbol's exponent as a signed digit. So monomials multiply by
# adding, and the greatest of a product is the product of the greatest.
DIGIT = 1 << 16


class Ring:
    def __init__(self, prime: int) -> None:
        self.prime = prime
        self.symbols = 0
        self.units: list[int] = []
        # A monomial, its exponents, and what it equals.
        self._rules: list[tuple[int, list[int], Element]] = []

    def symbol(self) -> Element:
        self.symbols += 1
        return Element(self, {DIGIT ** (self.symbols - 1): 1})

    def unit(self) -> Element:
        """A symbol that is not zero, and so has an inverse."""
        self.units.append(self.symbols)
        return self.symbol()

    def constant(self, numerator: int, denominator: int = 1) -> Element:
        return self.sum([(0, numerator * pow(denominator, -1, self.prime))])

    def exponents(self, monomial: int) -> list[int]:
        digits = []
        for _ in range(self.symbols):
            monomial, digit = divmod(monomial + DIGIT // 2, DIGIT)
            digits.append(digit - DIGIT // 2)
        return digits

    def is_unit(self, monomial: int) -> bool:
        return all(i in self.units for i, n in enumerate(self.exponents(monomial)) if n)

    def assume(self, monomial: Element, value: Element) -> None:
        """An equation. No two have a symbol in common on the left, so normal forms are unique."""
        (key,) = monomial.terms
        self._rules.append((key, self.exponents(key), value))

    def sum(self, terms: Iterable[tuple[int, int]]) -> Element:
        total: dict[int, int] = {}
        for monomial, coefficient in terms:
            total[monomial] = total.get(monomial, 0) + coefficient
        return Element(self, {m: c % self.prime for m, c in total.items() if c % self.prime})

    def normal_form(self, x: Element) -> Element:
        done: list[tuple[int, int]] = []
        while x.terms:
            rewritten: list[tuple[int, int]] = []
            for monomial, coefficient in x.terms.items():
                own = self.exponents(monomial)
                for key, needed, value in self._rules:
                    if all(n <= have for n, have in zip(needed, own, strict=False) if n):
                        rest = monomial - key
                        rewritten += [(rest + m, coefficient * c) for m, c in value.terms.items()]
                        break
                else:
                    done.append((monomial, coefficient))
            x = self.sum(rewritten)
        return self.sum(done)


class Element:
    def __init__(self, ring: Ring, terms: dict[int, int]) -> None:
        self.ring, self.terms = ring, terms

    def __add__(self, other: Element | int) -> Element:
        terms = [(0, other)] if isinstance(other, int) else other.terms.items()
        return self.ring.sum([*self.terms.items(), *terms])

    def __mul__(self, other: Element | int) -> Element:
        if isinstance(other, int):
            return self.ring.sum((m, c * other) for m, c in self.terms.items())
        pairs = ((m + n, c * d) for m, c in self.terms.items() for n, d in other.terms.items())
        return self.ring.normal_form(self.ring.sum(pairs))

    def __neg__(self) -> Element:
        return self * -1

    def __sub__(self, other: Element | int) -> Element:
        return self + -other

    def __rsub__(self, other: int) -> Element:
        return -self + other

    def __pow__(self, exponent: int) -> Element:
        return self if exponent == 1 else self * self ** (exponent - 1)

    def __truediv__(self, unit: Element) -> Element:
        ((monomial, coefficient),) = unit.terms.items()
        assert self.ring.is_unit(monomial)
        return self * self.ring.sum([(-monomial, pow(coefficient, -1, self.ring.prime))])

    __radd__ = __add__
    __rmul__ = __mul__


Coordinates = Sequence[Element]
Formula = Callable[[Coordinates], list[Element]]
Law = Callable[[Formula], None]


def scaled(coordinates: Coordinates) -> list[Element]:
    """Any representation of a projective point."""
    factor = coordinates[0].ring.unit()
    return [factor * x for x in coordinates]


def are_equal(found: Coordinates, expected: Coordinates) -> bool:
    return [x.terms for x in found] == [x.terms for x in expected]


def is_multiple(found: Coordinates, expected: Coordinates) -> bool:
    """Whether they differ by a factor that is never zero. Then the formula has no exceptions but
    those of the law."""
    x, y = found[0].terms, expected[0].terms
    if not x or not y:
        return False
    ring, top = found[0].ring, max(y)
    factor = ring.sum([(max(x) - top, x[max(x)] * pow(y[top], -1, ring.prime))])
    return ring.is_unit(max(x) - top) and are_equal(found, [factor * z for z in expected])


def is_proportional(found: Coordinates, expected: Coordinates) -> bool:
    """Whether they differ by a factor that is not always zero. The formula may have exceptions."""
    x, y = found[0], expected[0]
    crossed = [z * y for z in found[1:]], [z * x for z in expected[1:]]
    return bool(x.terms and y.terms) and are_equal(*crossed)


def require_law(holds: bool) -> None:
    require(holds, "it does not compute the group law")
