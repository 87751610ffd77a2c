"""Every routine must be proved, or be named here. The documentation has the same list."""

import re
from pathlib import Path

from backends import GENERATED, Backend
from failure import require
from routines.inline import LIFTS

SOURCE = Path(__file__).parents[2] / "crates/oddcurve/src"

UNPROVED_IN_GENERATED = {
    # Inversion and the Legendre symbol.
    *["invert", "legendre", "invert_batch", "symbol_batch", "divsteps_start", "divsteps_transform"],
    *["m0_start_gcd", "m0_transform", "m0_transform_with_carry"],
    # Choices and table scans, which compute nothing.
    *["select", "swap_if", "lookup2", "lookup3", "lookup4"],
}
UNPROVED_IN_INLINE = {
    *["invert", "invert_vartime", "inverse", "is_square"],
    *["select", "swap_if", "lookup"],
    # Plain Rust: the portable backend's canonical form, and what only calls proved routines.
    *["is_zero", "is_odd", "splat", "square_times", "negate_if", "negate_lazy_if"],
    *["routine", "formula", "repeat_formula"],
}


def _stem(name: str) -> str:
    return re.sub(r"_(19|3957|18651)$", "", name)


def require_complete(backend: Backend, proved: set[str], entered: set[int]) -> None:
    """`entered` has the address of each instruction that some proof ran."""
    if backend.name in GENERATED:
        # A routine without a contract may be part of one that has.
        left = {
            name
            for name, at in backend.routines.items()
            if name not in proved and at not in entered
        }
        left = {name for name in left if _stem(name) not in UNPROVED_IN_GENERATED}
        # Those of `field.s` are there for every field, and only the fused formulas could call them.
        left -= {name for name, contract in backend.contracts.items() if not contract.is_entry}
    else:
        left = backend.routines.keys() - proved
        stems = {re.sub(r"\d*(_p224)?$", "", _stem(name), count=1) for name in proved}
        left |= _methods() - stems - UNPROVED_IN_INLINE
        left |= {f"a product with the lift {lift}" for lift in _lifts() - set(LIFTS)}
    require(not left, f"neither proved nor listed as unproved: {', '.join(sorted(left))}")


def _methods() -> set[str]:
    """What a serial backend must provide."""
    text = "".join((SOURCE / "backend" / name).read_text() for name in ["contract.rs", "p224.rs"])
    traits = re.findall(
        r"^pub trait (?:Arithmetic|Backend|Montgomery)\b.*?^}", text, re.DOTALL | re.MULTILINE
    )
    require(len(traits) == 3, "the backends' traits have moved")
    return set(re.findall(r"^    fn (\w+)", "\n".join(traits), re.MULTILINE))


def _lifts() -> set[int]:
    files = [path for path in SOURCE.rglob("*.rs") if "p224" in str(path) and path.stem != "tests"]
    call = r"\b(?:square_lifted|squared|times\w*)::<(\d+)>"
    return {int(lift) for path in files for lift in re.findall(call, path.read_text())}
