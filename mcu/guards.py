"""Compares the stack that each of the library's guards clears with what its operation used."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from meter import Meter

# The functions of backend/entry that run an operation and that clear after it, as they are mangled.
BELOW, CLEAR = "5entry7guarded5below", "5entry5exact5clear"


def guards(meter: Meter, blocks: Sequence[int], stack: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The bytes used and the bytes cleared at each guard, given blocks and their stack pointers."""
    [(start, size)] = [(at, size) for name, at, size in meter.functions if CLEAR in name]
    entries = {at for name, at, _ in meter.functions if BELOW in name}
    begun: dict[int, int] = {}  # By stack pointer, since guards may nest.
    watched = entries | {start}
    for end in (i for i, block in enumerate(blocks) if block >> 32 in watched):
        top = stack[end]
        if blocks[end] >> 32 != start:
            begun[top] = end
            continue
        begin = begun.pop(top)
        visits = set(zip(blocks[begin:end], stack[begin:end]))
        work = ((block, sp) for block, sp in visits if not 0 <= (block >> 32) - start < size)
        lowest = min((sp - meter.block(block).stack_dip for block, sp in work), default=top)
        # The routine lowers sp in its first block, which the end of a page may cut in two.
        yield top - lowest, top - min(stack[end : end + 3])


def shortfall(meter: Meter, blocks: Sequence[int], stack: Sequence[int]) -> str | None:
    """Describes the first guard that clears less than was used."""
    short = (pair for pair in guards(meter, blocks, stack) if pair[0] > pair[1])
    return next(
        (f"uses {used} bytes, and its guard clears {cleared}" for used, cleared in short), None
    )
