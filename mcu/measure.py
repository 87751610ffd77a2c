#!/usr/bin/env python3
"""Build the firmware and print modelled cycles, stack and flash beside the records and targets.

Needs: pip install -r requirements.txt; each core's Rust target, as in build.py

Words on the command line choose schemes, cores, table sizes and operations. Of a kind that no
word names, everything is measured:

    measure.py jq255e m4 small sign verify --profile
"""

from __future__ import annotations

import argparse
import subprocess
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial

import budgets
from build import TABLES, Firmware, demangle, flash_by_symbol, section_sizes
from guards import shortfall
from meter import CORES, Meter, MeterError
from panics import panic_paths
from schemes import MAIN, SCHEMES, Figures
from workloads import Workloads, WrongResult, require

OPERATIONS = tuple(dict.fromkeys(name for s in SCHEMES.values() for name in s.operations))


@dataclass
class Measurement:
    """The costs of one scheme on one core with one table size."""

    firmware: Firmware
    cycles: Figures = field(default_factory=dict)
    stack: Figures = field(default_factory=dict)
    profiles: dict[str, Counter[str]] = field(default_factory=dict)
    flash: dict[str, Counter[str]] = field(default_factory=dict)  # By column, then by symbol.


def measure(firmware: Firmware, operations: list[str]) -> Measurement:
    """The main operations and flash come from a build that holds nothing else."""
    scheme, found = SCHEMES[firmware.scheme], Measurement(firmware)
    wanted = [name for name in scheme.operations if name in operations]
    builds = {
        firmware: [name for name in wanted if name in MAIN],
        replace(firmware, features=("extras",)): [name for name in wanted if name not in MAIN],
    }
    for build, names in builds.items():
        if not names:
            continue
        elf = build.build()
        require(set(section_sizes(elf)) <= {".text", ".rodata"}, "there are no mutable statics")
        require(not (paths := panic_paths(elf)), f"{build} cannot panic, but: {'; '.join(paths)}")
        if build == firmware:
            found.flash["flash"] = flash_by_symbol(elf)
        meter = Meter(elf, build.core)
        workloads = Workloads(meter, scheme)
        for name in names:
            calls = workloads.run(name)
            short = shortfall(meter, calls[0].blocks, calls[0].stack_pointers)
            require(not short, f"all of the stack is cleared, but {name} in {build} {short}")
            found.cycles[name] = sum(call.cycles for call in calls) // len(calls)
            found.stack[name] = max(call.stack_bytes for call in calls)
            total = sum((Counter(call.profile) for call in calls), Counter())
            found.profiles[name] = Counter({demangle(f): n // len(calls) for f, n in total.items()})
    if "seal" in wanted:
        found.flash["flash"] = flash_by_symbol(firmware.build())
    if "verify" in wanted and "verifier_flash" in scheme.sizes:
        alone = replace(firmware, features=("verifier",))
        found.flash["verifier_flash"] = flash_by_symbol(alone.build())
    return found


def versus(value: int, reference: int | None) -> str:
    """A reference figure, and how far `value` lies from it."""
    return f"{reference:>11,} {value / reference - 1:>+7.1%}" if reference else " " * 19


def print_largest(amounts: Counter[str], count: int) -> None:
    """List the largest parts with their shares."""
    for name, amount in amounts.most_common(count):
        print(f"    {amount:>16,} {amount / amounts.total():>7.1%}  {name}")


def show(found: Measurement, profile: int, symbols: int) -> None:
    """Print one measurement as a table."""
    firmware = found.firmware
    scheme = SCHEMES[firmware.scheme]
    records = scheme.records.get(firmware.core, {})
    targets = scheme.targets.get((firmware.core, firmware.tables), {})

    def row(name: str, value: int, stack: str, *over: str) -> None:
        misses = ["target"] * (value > targets.get(name, value)) + list(over)
        references = versus(value, records.get(name)) + versus(value, targets.get(name))
        note = f"  over: {', '.join(misses)}" if misses else ""
        print(f"  {name:<19}{value:>10,}{stack:>8}{references}{note}".rstrip())

    print(f"{firmware.scheme}, {firmware.core}, {firmware.tables} tables")
    print(f"{'cycles':>31}{'stack':>8}{'record':>11}{'target':>19}")
    for name, cycles in found.cycles.items():
        stack = found.stack[name]
        deep = stack > scheme.stack_limits.get(name, stack)
        row(name, cycles, f"{stack:,}", *["stack limit"] * deep)
        print_largest(found.profiles[name], profile)
    for name, sizes in found.flash.items():
        row(name, sizes.total(), "")
        print_largest(sizes, symbols)
    print(flush=True)


def main() -> None:
    """Measure what the command line asks for."""
    kinds = (tuple(SCHEMES), tuple(CORES), TABLES, OPERATIONS)
    words = [word for kind in kinds for word in kind]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("words", nargs="*", metavar="WORD", help=" ".join(words))
    listing = partial(parser.add_argument, nargs="?", type=int, default=0, metavar="N")
    listing("--profile", const=15, help="list the N functions that take the most cycles")
    listing("--symbols", const=1000, help="list the N symbols that take the most flash")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="fail if a figure is over budget")
    mode.add_argument("--record", action="store_true", help="rewrite the budgets and their page")
    options = parser.parse_args()
    if unknown := [word for word in options.words if word not in words]:
        parser.error(f"{unknown[0]} is not one of: {' '.join(words)}")
    schemes, cores, sizes, operations = (
        [word for word in kind if word in options.words] or list(kind) for kind in kinds
    )

    builds = [
        Firmware(scheme, core, tables)
        for scheme in schemes
        if set(operations) & set(SCHEMES[scheme].operations)
        for tables in sizes
        for core in cores
    ]
    costs: budgets.Costs = {}
    try:
        with ProcessPoolExecutor() as pool:
            for found in pool.map(partial(measure, operations=operations), builds):
                show(found, options.profile, options.symbols)
                build = found.firmware
                costs[f"{build.scheme} {build.core} {build.tables}"] = {
                    "cycles": found.cycles,
                    "stack": found.stack,
                    "size": {name: sizes.total() for name, sizes in found.flash.items()},
                }
    except (MeterError, WrongResult, subprocess.CalledProcessError) as error:
        parser.exit(1, f"{parser.prog}: {error}\n")
    if options.record:
        budgets.record(costs)
    if options.check and (faults := list(budgets.faults(costs, budgets.load()))):
        parser.exit(1, "".join(f"{fault}\n" for fault in faults))


if __name__ == "__main__":
    main()
