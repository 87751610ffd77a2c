#!/usr/bin/env python3
"""Prints the modelled cycles of oddcurve and its peers on AArch64 cores, in thousands for each item.

Needs Rust's aarch64-unknown-linux-gnu target, and Debian's gcc-aarch64-linux-gnu,
libc6-dev-arm64-cross, qemu-user and llvm-19.
"""

import argparse
import os
import subprocess
from pathlib import Path

import model

BENCH = Path(__file__).resolve().parent.parent
TARGET = "aarch64-unknown-linux-gnu"
LIBRARIES = ["oddcurve", "crrl", "dalek", "graviola"]
ROWS = [
    "jq255e sign",
    "jq255e verify",
    "jq255e exchange",
    "ed25519 sign",
    "ed25519 verify",
    "x25519 exchange",
    "jq255e batch sign",
    "jq255e batch verify",
    "jq255e batch exchange",
    "ed25519 batch verify",
    "x25519 batch exchange",
]


def build(library: str, backend: str | None) -> Path:
    """A plain release build, but linked statically and at a fixed address."""
    flags = ["-Ctarget-feature=+crt-static", "-Crelocation-model=static"]
    flags += ["-Clinker=aarch64-linux-gnu-gcc"]
    folder = BENCH / "target" / "model"
    if backend and library == "oddcurve":
        flags.append(f'--cfg=oddcurve_backend="{backend}"')
        folder = folder.with_name(f"model-{backend}")
    program = f"traced-{library}"
    command = ["cargo", "build", "--quiet", "--locked", "--release", "--package", "subjects"]
    command += ["--bin", program, "--features", library]
    command += ["--target", TARGET, "--target-dir", str(folder)]
    settings = {**os.environ, "CARGO_ENCODED_RUSTFLAGS": "\x1f".join(flags)}
    subprocess.run(command, cwd=BENCH, env=settings, check=True)
    return folder / TARGET / "release" / program


def print_table(core: str, programs: dict[str, Path], rows: list[str]) -> None:
    """One core's figures. Libraries that share a row must give the same results."""
    traces = {library: model.trace(program, core, rows) for library, program in programs.items()}
    print(f"\n| {core} | {' | '.join(programs)} |\n| --- |{' --: |' * len(programs)}")
    for row in rows:
        works = {library: found[row] for library, found in traces.items() if row in found}
        if len({work.results for work in works.values()}) > 1:
            raise SystemExit(f"the libraries give different results for {row}")
        cells = dict.fromkeys(programs, "")
        for library, work in works.items():
            cycles = model.cycles(programs[library], core, work.addresses)
            cells[library] = f"{cycles / work.items / 1000:.1f}"
        if works:
            print(f"| {row} | {' | '.join(cells.values())} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help="only the rows whose names contain one of these")
    parser.add_argument("--single", action="store_true", help="leave out batches")
    parser.add_argument("--core", action="append", choices=model.MIDR, help="may be repeated")
    parser.add_argument("--library", action="append", choices=LIBRARIES, help="may be repeated")
    parser.add_argument("--backend", help="force one of oddcurve's machines")
    options = parser.parse_args()

    rows = [row for row in ROWS if any(word in row for word in options.rows or [""])]
    rows = [row for row in rows if not (options.single and "batch" in row)]
    if not rows:
        parser.error(f"no row matches; the rows are: {', '.join(ROWS)}")
    programs = {name: build(name, options.backend) for name in options.library or LIBRARIES}
    for core in options.core or model.MIDR:
        print_table(core, programs, rows)


if __name__ == "__main__":
    main()
