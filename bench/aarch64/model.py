"""Estimates AArch64 cycles without the hardware: traces under QEMU, and schedules with llvm-mca.

Not modelled: caches, branch mispredictions, and the wait of a load for an earlier store. Compare
programs under one model, and do not read the cycles as times.
"""

import random
import re
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

# What each core holds in MIDR_EL1, by LLVM's name for it.
MIDR = {
    "neoverse-n1": "0x414fd0c1",
    "neoverse-v2": "0x410fd4f0",
    "cortex-a72": "0x410fd083",
    "cortex-a55": "0x411fd050",
}
BRANCHES = re.compile(r"b|bl|b\.\w+|cbn?z|tbn?z|adrp?")
# llvm-mca is slow, and keeps every instruction in memory. So a longer trace than these slices would
# fill is scheduled only in them, and scaled.
SLICES = 150
SLICE = 1_000


@dataclass(frozen=True)
class Work:
    """What a program did for one row."""

    items: int
    results: str
    addresses: list[int]


def _output(*command: object, stdin: str = "") -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, input=stdin, text=True, stdout=subprocess.PIPE, check=True).stdout


@cache
def _listing(program: Path) -> tuple[dict[int, str], int]:
    """Each instruction by address, in a form that llvm-mca takes; and the address of `mark`."""
    text = _output("llvm-objdump-19", "-d", "--no-show-raw-insn", "--mattr=+all", program)
    listing = {}
    lines = re.findall(r"^ *([0-9a-f]+): +\t(\S+)\t?([^/<\n]*)", text, re.MULTILINE)
    for address, name, rest in lines:
        if BRANCHES.fullmatch(name) or (name == "ldr" and "[" not in rest):
            rest = re.sub(r"0x[0-9a-f]+ *$", "start", rest)
        # llvm-mca charges a call 100 cycles, and the trace holds the callee anyway.
        name, rest = ("br", "x30") if name == "ret" else (name, rest)
        name = {"bl": "b", "blr": "br"}.get(name, name)
        listing[int(address, 16)] = "nop" if name in ("bti", "mrs", "msr") else f"{name} {rest}"
    mark = re.search(r"^([0-9a-f]+) <mark>:", text, re.MULTILINE)
    if not mark:
        raise SystemExit(f"{program} has no function named mark")
    return listing, int(mark[1], 16)


def _blocks(log: Path) -> Iterator[list[int]]:
    """The addresses in each block that ran, in order."""
    known: dict[int, list[int]] = {}
    block: list[int] = []
    with log.open() as lines:
        for line in lines:
            if line.startswith("Trace"):
                yield known[int(line.split("/")[1], 16)]
            elif line.startswith("IN:"):
                block = []
            elif line.startswith("0x"):
                block.append(int(line[: line.index(":")], 16))
                known[block[0]] = block


def trace(program: Path, core: str, rows: list[str]) -> dict[str, Work]:
    """Runs those of the rows that a static program has, on a processor that says it is `core`."""
    mark = _listing(program)[1]
    pieces: list[list[int]] = [[]]
    with tempfile.NamedTemporaryFile() as log:
        processor = ("-cpu", f"neoverse-n1,midr={MIDR[core]}")
        logging = ("-d", "in_asm,exec,nochain", "-D", log.name)
        report = _output("qemu-aarch64", *processor, *logging, program, *rows)
        for block in _blocks(Path(log.name)):
            if block[0] == mark:
                pieces.append([])
            elif len(pieces) % 2 == 0:
                pieces[-1] += block
    lines = (line.split("\t") for line in report.splitlines())
    return {
        name: Work(int(items), results, addresses)
        for (name, items, results), addresses in zip(lines, pieces[1::2], strict=True)
    }


def cycles(program: Path, core: str, addresses: list[int]) -> int:
    """The cycles that LLVM's scheduling model of `core` gives a trace."""
    listing = _listing(program)[0]
    target = ("-mtriple=aarch64", f"-mcpu={core}", "-mattr=+sha3")
    views = ("--instruction-info=false", "--resource-pressure=false", "--iterations=1")
    sample = addresses
    if len(addresses) > SLICES * SLICE:
        # One from each equal part, at a seeded place, so that no loop can keep step with them.
        part, place = len(addresses) // SLICES, random.Random(0).randint
        starts = (i * part + place(0, part - SLICE) for i in range(SLICES))
        sample = [address for start in starts for address in addresses[start : start + SLICE]]
    source = "\n".join(["start:", *(listing[address] for address in sample), ""])
    report = _output("llvm-mca-19", *target, *views, stdin=source)
    return int(re.findall(r"Total Cycles: +(\d+)", report)[0]) * len(addresses) // len(sample)
