"""Builds the firmware, and lists what takes up its flash."""

from __future__ import annotations

import fcntl
import os
import re
import shutil
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from recorder import MCU, OUTPUT

TARGETS = {
    "m0plus": "thumbv6m-none-eabi",
    "m3": "thumbv7m-none-eabi",
    "m4": "thumbv7em-none-eabi",
    "m33": "thumbv8m.main-none-eabi",
    "m33-plain": "thumbv8m.main-none-eabi",
    "rv32": "riscv32imac-unknown-none-elf",
    "rv32imc": "riscv32imc-unknown-none-elf",
    "rv32i": "riscv32i-unknown-none-elf",
}
FLAGS = {"m33": ["-Ctarget-cpu=cortex-m33"]}
# The cores that the meter lacks, and for each one that runs all of its code.
STAND_INS = {"m3": "m4", "m33-plain": "m33", "rv32imc": "rv32"}
EMULATED = {core: STAND_INS.get(core, core) for core in TARGETS}
TABLES = ("large", "small")


@dataclass(frozen=True)
class Firmware:
    """One build. `features` adds entry points to keygen, sign, verify and exchange."""

    scheme: str
    core: str
    tables: str
    features: tuple[str, ...] = ()
    opt_level: str = "s"
    lto: bool = True
    # Values of `--cfg`. Every crate is rebuilt for them, so such builds have a folder of their own.
    settings: tuple[str, ...] = ()

    def __str__(self) -> str:
        words = [self.scheme, self.core, self.tables, *self.features, self.opt_level]
        return "-".join(words + ["nolto"] * (not self.lto) + ["cfg"] * bool(self.settings))

    def build(self) -> Path:
        """Return the ELF file, brought up to date."""
        folder = OUTPUT / ("cfg" if self.settings else self.core)
        folder.mkdir(parents=True, exist_ok=True)
        features = [self.scheme, *self.features] + ["large-tables"] * (self.tables == "large")
        command = ["cargo", "build", "--quiet", "--release", "--package=firmware"]
        command += [f"--target={TARGETS[self.core]}", f"--features={','.join(features)}"]
        command += [f"--target-dir={folder}"]
        # The other crates are built once. Their generic and inline code takes its caller's level.
        level = self.opt_level if self.opt_level.isdigit() else f'"{self.opt_level}"'
        for package in ("firmware", "oddcurve"):
            command += ["--config", f"profile.release.package.{package}.opt-level={level}"]
        for setting in () if self.lto else ("lto=false", "codegen-units=16"):
            command += ["--config", f"profile.release.{setting}"]
        flags = FLAGS.get(self.core, []) + [f"--cfg={setting}" for setting in self.settings]
        environment = os.environ | {"RUSTFLAGS": " ".join(flags)} if flags else None
        with open(folder / "lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            subprocess.run(command, cwd=MCU, env=environment, check=True)
            built = folder / TARGETS[self.core] / "release/firmware"
            draft = Path(shutil.copy(built, folder / "draft"))
            return draft.replace(OUTPUT / f"{self}.elf")


def demangle(symbol: str) -> str:
    """The path in a Rust symbol of the legacy form. Other symbols are left as they are."""
    if not symbol.startswith("_ZN"):
        return symbol
    parts, rest = [], symbol[3:]
    while length := re.match(r"\d+", rest):
        end = length.end() + int(length[0])
        parts.append(rest[length.end() : end].removeprefix("_"))
        rest = rest[end:]
    path = "::".join(parts[:-1]).replace("..", "::")
    for code, character in {
        "LT": "<",
        "GT": ">",
        "RF": "&",
        "C": ",",
        "LP": "(",
        "RP": ")",
    }.items():
        path = path.replace(f"${code}$", character)
    path = re.sub(r"\$u(\w\w)\$", lambda match: chr(int(match[1], 16)), path)
    return f"{path.replace('oddcurve::', '')} #{parts[-1][1:5]}"


def section_sizes(path: Path) -> dict[str, int]:
    """The sections that take up memory on the device."""
    with open(path, "rb") as file:
        sections = ELFFile(file).iter_sections()
        used = (s for s in sections if s["sh_flags"] & SH_FLAGS.SHF_ALLOC and s["sh_size"])
        return {section.name: section["sh_size"] for section in used}


def flash_by_symbol(path: Path) -> Counter[str]:
    """Bytes of each function and constant. They add up to the whole firmware."""
    with open(path, "rb") as file:
        table: Any = next(ELFFile(file).iter_sections("SHT_SYMTAB"))
        symbols = {
            s["st_value"]: (s.name, s["st_size"]) for s in table.iter_symbols() if s["st_size"]
        }
    sizes: Counter[str] = Counter()
    for name, size in symbols.values():
        sizes[demangle(name)] += size
    sizes["(unnamed constants and padding)"] = sum(section_sizes(path).values()) - sizes.total()
    return sizes
