"""Finds a formula's law, and applies it."""

from dataclasses import dataclass
from functools import cache

from failure import require
from laws import double_odd, edwards, montgomery, weierstrass
from laws.ring import Coordinates, Element, Law
from routines.contract import PRIMES
from terms import Term, Value, reachable, unknown

# By the m of 2^255 - m, or 0 for P-224, and then by name.
LAWS: dict[int, dict[str, Law]] = {
    19: edwards.LAWS | montgomery.LAWS,
    3957: double_odd.laws(PRIMES[3957], a=-1, b_prime=-1),
    18651: double_odd.laws(PRIMES[18651], a=0, b_prime=8),
    0: weierstrass.LAWS,
}


def symbols(count: int) -> list[Value]:
    """A formula's inputs. They stand for field elements, so their bounds play no part."""
    return [unknown(f"element {i}", 0, 1) for i in range(count)]


@dataclass(frozen=True)
class Steps:
    """A formula, as sums and products of `symbols`."""

    m: int
    name: str
    inputs: int
    outputs: tuple[Value, ...]

    def __call__(self, coordinates: Coordinates) -> list[Element]:
        require(len(coordinates) == self.inputs, "its law has another number of operands")
        values = dict(zip(symbols(self.inputs), coordinates, strict=True))

        def value(x: Value) -> Element:
            return values[x] if isinstance(x, Term) else coordinates[0].ring.constant(x)

        for term in reachable(self.outputs):
            x = [value(operand) for operand in term.operands]
            if term.kind == "product":
                values[term] = x[0] * x[1]
            elif term.kind == "sum":
                parts = (y * c for y, c in zip(x, term.numbers, strict=False))
                values[term] = sum(parts, value(term.numbers[-1]))
        return [value(output) for output in self.outputs]


@cache
def require_its_law(steps: Steps) -> None:
    require(steps.name in LAWS[steps.m], "no law says what it should compute")
    LAWS[steps.m][steps.name](steps)
