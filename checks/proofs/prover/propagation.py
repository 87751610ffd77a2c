"""Local reasoning: assume something, and narrow the ranges until one of them is empty."""

from collections import deque
from collections.abc import Sequence

from prover.polynomial import Interval, Polynomial, term_interval
from prover.system import System

# A polynomial, and bounds that it is assumed to keep.
Assumption = tuple[Polynomial, int, int]

# Narrowing can creep, so it stops after this many equations. To stop early is always sound.
STEPS = 300


def narrow(system: System, assumptions: Sequence[Assumption]) -> list[Interval] | None:
    """Ranges that hold under the assumptions, or None if these cannot all be true."""
    ranges = list(system.ranges)
    watched = [x.variables() for x, _, _ in assumptions]
    # Equations have their own numbers, and assumptions negative ones.
    queue = deque(range(-len(assumptions), 0))
    for _ in range(STEPS):
        if not queue:
            break
        i = queue.popleft()
        changed = _apply(assumptions[i] if i < 0 else (system.equations[i], 0, 0), ranges)
        if changed is None:
            return None
        for number in changed:
            again = [j for j in range(-len(assumptions), 0) if number in watched[j]]
            queue.extend(j for j in again + system.occurrences[number] if j not in queue)
    return ranges


def settle(x: Polynomial, ranges: Sequence[Interval]) -> Polynomial:
    """x, with the value in place of each variable that has only one."""
    terms = []
    for monomial, coefficient in x.terms.items():
        fixed = tuple(v for v in monomial if ranges[v][0] == ranges[v][1])
        rest = tuple(v for v in monomial if v not in fixed) if fixed else monomial
        terms.append((rest, term_interval(fixed, coefficient, ranges)[0]))
    return Polynomial(terms)


def _apply(assumption: Assumption, ranges: list[Interval]) -> list[int] | None:
    """Narrows by one assumption. Returns the variables that changed, or None if it cannot hold."""
    x, floor, ceiling = assumption
    terms = settle(x, ranges).terms
    ends = [term_interval(monomial, c, ranges) for monomial, c in terms.items()]
    least, most = sum(end[0] for end in ends), sum(end[1] for end in ends)
    if least > ceiling or most < floor:
        return None
    changed = []
    for (monomial, c), (own_least, own_most) in zip(terms.items(), ends, strict=True):
        if len(monomial) != 1:
            continue
        # What the other terms leave for this one.
        lower, upper = floor - (most - own_most), ceiling - (least - own_least)
        if c < 0:
            lower, upper, c = -upper, -lower, -c
        old = ranges[monomial[0]]
        new = max(old[0], -(-lower // c)), min(old[1], upper // c)
        if new[0] > new[1]:
            return None
        if new != old:
            ranges[monomial[0]] = new
            changed.append(monomial[0])
    return changed
