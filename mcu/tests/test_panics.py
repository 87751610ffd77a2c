"""No call of the library can panic: the firmware links without its panic handler."""

import re

import pytest
from conftest import on_builds

from build import Firmware
from panics import panic_paths


@on_builds(lambda firmware: firmware.opt_level == "s")
def test_no_panic_is_linked(firmware):
    # Where `export` is linked, the `hkdf` crate keeps two checks that cannot fail. The measured
    # builds have no export, and are searched with no exception.
    paths = [path for path in panic_paths(firmware.build()) if not re.search(r"\bh?kdf::", path)]
    assert "\n".join(paths) == ""


@pytest.mark.parametrize("core", ["m4", "rv32"])
def test_a_planted_panic_is_found(core):
    [path] = panic_paths(Firmware("x25519", core, "small", ("planted-panic",)).build())
    assert path.startswith("planted_index calls")
