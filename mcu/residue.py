"""What each operation leaves on the stack below its caller's frame."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

import unicorn as uc

from meter import Meter

SEARCHED = 32 * 1024  # Far more than any operation takes.
# The caller is `Operation::run`. It has the operands and the result, as a user's function would.
CALLER = "oddcurve_operations..Operation$GT$3run"
# The bytes in which a function that it calls, or a wrapper's callee, may save the caller's registers.
PROLOGUE = {"EM_ARM": 48, "EM_RISCV": 80}


@dataclass
class Remains:
    """The words of the dead stack from the top down, and all that the caller's registers held."""

    prologue: int
    words: array[int] = field(default_factory=lambda: array("I"))
    held: set[int] = field(default_factory=set)

    def difference(self, other: Remains) -> str | None:
        """Where these differ from the remains of another secret."""
        depths = [
            4 * i
            for i, (ours, theirs) in enumerate(zip(self.words, other.words, strict=True), 1)
            if ours != theirs
            and not (4 * i <= self.prologue and ours in self.held and theirs in other.held)
        ]
        return f"{len(depths)} words, {depths[0]} to {depths[-1]} bytes deep" if depths else None


@contextmanager
def remains(meter: Meter) -> Iterator[list[Remains]]:
    """The list gets an item for each operation that the firmware runs between two marks."""
    found: list[Remains] = []
    instructions = meter.instructions

    def at_mark(cpu: Any, *_: object) -> None:
        if end := cpu.reg_read(instructions.arguments[0]):
            found[-1].words.frombytes(cpu.mem_read(end + 4 - SEARCHED, SEARCHED))
            found[-1].words.reverse()
        else:
            cpu.mem_write(cpu.reg_read(instructions.sp) - 2 * SEARCHED, bytes(2 * SEARCHED))
            found.append(Remains(PROLOGUE[instructions.elf_machine]))

    def in_caller(cpu: Any, *_: object) -> None:
        found[-1].held.update(map(cpu.reg_read, instructions.preserved))

    mark = meter.symbols["mark"] & ~1
    ranges = [(at_mark, mark, mark)]
    for is_caller, neighbours in groupby(meter.functions, lambda function: CALLER in function[0]):
        if is_caller:
            group = list(neighbours)
            ranges.append((in_caller, group[0][1], group[-1][1] + group[-1][2] - 1))
    hooks = [meter.cpu.hook_add(uc.UC_HOOK_BLOCK, hook, None, *span) for hook, *span in ranges]
    try:
        yield found
    finally:
        for hook in hooks:
            meter.cpu.hook_del(hook)
