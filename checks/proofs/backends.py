"""The backends in assembly, and the programs that `build` made of them."""

from dataclasses import dataclass
from pathlib import Path

from capstone import Cs

from failure import require
from processors.aarch64 import Aarch64
from processors.arm import Arm, Thumb
from processors.base import Processor
from processors.program import Program
from processors.riscv32 import Riscv32
from processors.x86_64 import X86_64
from routines import generated, inline
from routines.contract import Contract

INLINE: dict[str, type[Processor]] = {"adx": X86_64, "aarch64": Aarch64, "neon": Aarch64}
GENERATED: dict[str, tuple[type[Processor], dict[str, Contract]]] = {
    "cortex-m0": (Thumb, generated.cortex_m0()),
    "cortex-m4": (Thumb, generated.cortex_m4()),
    "armv6": (Arm, generated.cortex_m4()),
    "riscv32": (Riscv32, generated.riscv32()),
}


@dataclass(frozen=True)
class Backend:
    name: str
    processor: type[Processor]
    program: Program
    # The address of each routine.
    routines: dict[str, int]
    contracts: dict[str, Contract]


def load(folder: Path, name: str) -> Backend:
    processor, inner = GENERATED.get(name) or (INLINE[name], {})
    program = Program(folder / f"{name}.elf", Cs(*processor.DECODER))
    if name in GENERATED:
        routines = {s.removeprefix("oddcurve_"): at for s, at in program.symbols.items()}
        contracts = generated.entries(processor.ARGUMENTS) | inner
    else:
        lines = [line.split() for line in (folder / f"{name}.txt").read_text().splitlines()]
        require({line[0] for line in lines} == {name}, "the probe ran on another machine")
        routines = {routine: int(address, 16) for _, routine, address in lines}
        contracts = inline.contracts(processor.ARGUMENTS)
    return Backend(name, processor, program, routines, contracts)
