"""Runs the proofs on what `build` has made. `docs/proofs.md` says what they show."""

import argparse
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import backends
from checks import Checks
from failure import Failure, about, fails, require
from laws import recorded
from laws.check import LAWS, require_its_law


def check_backend(folder: Path, name: str, every_fault: bool) -> None:
    checks = Checks(backends.load(folder, name))
    steps: list[Callable[[], str]] = [
        checks.entries,
        checks.formulas,
        checks.completeness,
        checks.meanings,
    ]
    steps += [partial(checks.faults, every_fault), checks.wrong_calls]
    for step in steps:
        if report := step():
            print(f"{name}: {report}", flush=True)


def check_formulas(folder: Path) -> None:
    formulas = recorded.read(folder / "formulas.jsonl")
    missing = {(m, name) for m in LAWS for name in LAWS[m]} - {(f.m, f.name) for f in formulas}
    require(not missing, f"the probe did not run {sorted(missing)}")
    planted = 0
    for formula in formulas:
        with about(f"{formula.name}, for m = {formula.m}"):
            require_its_law(formula)
            # A law must notice a change in any coordinate.
            for i, output in enumerate(formula.outputs):
                wrong = (*formula.outputs[:i], 2 * output, *formula.outputs[i + 1 :])
                check = partial(require_its_law, replace(formula, outputs=wrong))
                require(fails(check), f"its law also holds with coordinate {i} doubled")
                planted += 1
    print(f"formulas: {len(formulas)} keep their laws, and {planted} planted faults are refused")


def main() -> int:
    parts = [*backends.INLINE, *backends.GENERATED, "formulas"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where `build` left its files")
    parser.add_argument("parts", nargs="*", help=f"some of {', '.join(parts)}; by default all")
    parser.add_argument(
        "--every-fault", action="store_true", help="plant faults at every instruction"
    )
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part called {min(unknown)}")

    status = 0
    for part in arguments.parts or parts:
        try:
            if part == "formulas":
                check_formulas(arguments.folder)
            else:
                check_backend(arguments.folder, part, arguments.every_fault)
        except Failure as failure:
            print(f"FAILED: {part}: {failure}", flush=True)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
