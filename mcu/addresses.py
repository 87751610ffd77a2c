"""Which registers hold the addresses that a firmware's instructions read or write.

Unicorn's hook on memory accesses takes about a microsecond. Reading these registers before each
such instruction tells the same, since the rest of an address is constant.
"""

from __future__ import annotations

import re
from array import array
from functools import cache
from pathlib import Path
from typing import Any

import capstone as cs
from elftools.elf.elffile import ELFFile
from unicorn import arm_const

ACCESSES = ("ld", "st", "push", "pop", "tbb", "tbh", "pl", "vld", "vst", "vpush", "vpop")
ADDRESS = re.compile(r"\[([a-z]\w+)(?:, -?([a-z]\w+))?|^(\w+)!?, \{")
DECODER = cs.Cs(cs.CS_ARCH_ARM, cs.CS_MODE_THUMB | cs.CS_MODE_MCLASS)


@cache
def _entry(code: bytes, slow: tuple[str, ...]) -> int:
    """The `Access` of recorder.rs."""
    for _, _, name, operands in DECODER.disasm_lite(code, 0, 1):
        names = None
        if name.startswith(slow):
            names = operands.split(", ")[-2:]
        elif name.startswith(ACCESSES):
            found = ADDRESS.search(operands)
            # The trace has the program counter, and the stack pointer of each block.
            names = [n for n in found.groups() if n not in (None, "pc", "sp")] if found else []
        if names is not None:
            registers = [getattr(arm_const, f"UC_ARM_REG_{name.upper()}") for name in names]
            return int.from_bytes(bytes([True, *registers]), "little")
    return 0


def address_registers(path: Path, slow: tuple[str, ...]) -> array[int]:
    """An entry for every halfword of flash, whether or not an instruction starts there.

    The two operands of the `slow` instructions, whose time depends on them, count as addresses.
    """
    with open(path, "rb") as file:
        elf: Any = ELFFile(file)
        text = elf.get_section_by_name(".text")
        code = bytes(text["sh_addr"]) + text.data()
    sizes = (4 if high >= 0xE8 else 2 for high in code[1::2])
    return array("I", (_entry(code[2 * i : 2 * i + size], slow) for i, size in enumerate(sizes)))
