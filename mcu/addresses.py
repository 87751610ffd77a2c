"""Which registers hold the addresses that a firmware's instructions read or write.

Unicorn's hook on memory accesses takes about a microsecond. Reading these registers before each
such instruction tells the same, since the rest of an address is constant.
"""

from __future__ import annotations

from array import array
from functools import cache
from pathlib import Path
from typing import Any

import capstone as cs
from elftools.elf.elffile import ELFFile

from instructions import InstructionSet


@cache
def _decoder(instructions: InstructionSet) -> Any:
    return cs.Cs(*instructions.capstone)


@cache
def _entry(instructions: InstructionSet, code: bytes, slow: tuple[str, ...]) -> int:
    """The `Access` of recorder.rs."""
    for _, _, name, operands in _decoder(instructions).disasm_lite(code, 0, 1):
        is_slow = name.startswith(slow)
        names = operands.split(", ")[-2:] if is_slow else instructions.address(name, operands)
        if names is not None:
            # The trace has the program counter, and the stack pointer of each block.
            registers = [instructions.register(n) for n in names if n not in ("pc", "sp")]
            return int.from_bytes(bytes([True, *registers]), "little")
    return 0


def address_registers(
    path: Path, instructions: InstructionSet, slow: tuple[str, ...]
) -> array[int]:
    """An entry for every halfword of flash, whether or not an instruction starts there.

    The two operands of the `slow` instructions, whose time depends on them, count as addresses.
    """
    with open(path, "rb") as file:
        elf: Any = ELFFile(file)
        text = elf.get_section_by_name(".text")
        code = bytes(text["sh_addr"]) + text.data()
    sizes = map(instructions.size, code[1::2], code[::2])
    pieces = (code[2 * i : 2 * i + size] for i, size in enumerate(sizes))
    return array("I", (_entry(instructions, piece, slow) for piece in pieces))
