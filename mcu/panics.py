"""Finds the ways in which a firmware can panic. The linker keeps only code that can be reached."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

import capstone as cs
from elftools.elf.elffile import ELFFile

from build import demangle
from riscv32 import RV32
from thumb import THUMB

HANDLER = "panicked"
# What `core` calls on the way to the handler.
MACHINERY = re.compile(r"panic|_fail|rust_begin_unwind")


def panic_paths(path: Path) -> list[str]:
    """Nothing if no panic handler is linked. Otherwise, the functions that lead to it."""
    with open(path, "rb") as file:
        elf: Any = ELFFile(file)
        symbols = elf.get_section_by_name(".symtab").iter_symbols()
        functions = [s for s in symbols if s["st_info"]["type"] == "STT_FUNC"]
        text = elf.get_section_by_name(".text")
        code, base = text.data(), text["sh_addr"]
    [instructions] = [i for i in (THUMB, RV32) if i.elf_machine == elf["e_machine"]]
    if all(function.name != HANDLER for function in functions):
        return []

    targets = {f["st_value"] & ~1: f.name for f in functions if MACHINERY.search(f.name)}
    decoder = cs.Cs(*instructions.capstone)
    decoder.skipdata = True
    paths = []
    for function in (f for f in functions if not MACHINERY.search(f.name)):
        start = function["st_value"] & ~1
        body = code[start - base :][: function["st_size"]]
        paths += [
            f"{demangle(function.name)} calls {demangle(targets[target])} at {address:#x}"
            for address, target in instructions.jumps(decoder.disasm_lite(body, start))
            if target in targets
        ]
    return paths or ["the panic handler is linked"]
