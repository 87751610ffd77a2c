"""A linked program: its bytes, its functions, and its instructions as Capstone reads them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from capstone import Cs
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from failure import Failure

if TYPE_CHECKING:
    from processors.base import Processor

# A general register of full width, on any of the processors.
REGISTER = r"\b([rxast]\d+|r[a-d]x|r[sd]i|rbp|sb|sl|fp|ip|lr)\b"


@dataclass(frozen=True)
class Instruction:
    code: bytes
    mnemonic: str
    operands: tuple[str, ...]

    @cached_property
    def form(self) -> str:
        """The text with its registers renamed in order, and without offsets and targets."""
        names: dict[str, str] = {}
        text = re.sub(r"0x[0-9a-f]{3,}|(0x)?[0-9a-f]+(?=[](])", "N", str(self))
        return re.sub(REGISTER, lambda found: names.setdefault(found[0], f"%{len(names)}"), text)

    def __str__(self) -> str:
        return f"{self.mnemonic} {', '.join(self.operands)}"


class Program:
    def __init__(self, path: Path, decoder: Cs) -> None:
        self._decoder = decoder
        self.instructions: dict[int, Instruction] = {}
        # For each form of instruction that has run, the state in which it first did.
        self.examples: dict[str, Processor] = {}
        with path.open("rb") as file:
            elf = ELFFile(file)
            # Only what cannot change, so that a constant that is read is sure to be one.
            loaded = [s for s in elf.iter_segments("PT_LOAD") if not s["p_flags"] & 2]
            self.segments: dict[int, bytes] = {s["p_vaddr"]: s.data() for s in loaded}
            table = elf.get_section_by_name(".symtab")
            assert isinstance(table, SymbolTableSection)
            # The low bit of a function's address marks Thumb code.
            self.symbols: dict[str, int] = {
                symbol.name: symbol["st_value"] & ~1
                for symbol in table.iter_symbols()
                if symbol.name.startswith("oddcurve_")
            }

    def read(self, address: int, size: int) -> bytes:
        for start, data in self.segments.items():
            if start <= address < start + len(data):
                return data[address - start : address - start + size]
        raise Failure(f"it reads {address:#x}, which holds no operand and was not written")

    def instruction(self, address: int) -> Instruction:
        if address not in self.instructions:
            found = list(self._decoder.disasm_lite(self.read(address, 16), address, 1))
            if not found:
                raise Failure(f"there is no instruction at {address:#x}")
            _, size, mnemonic, text = found[0]
            # Commas within brackets or braces separate no operands.
            operands = re.findall(r"(?:\[.*?\]|\{.*?\}|[^,])+", text)
            self.instructions[address] = Instruction(
                self.read(address, size), mnemonic, tuple(map(str.strip, operands))
            )
        return self.instructions[address]
