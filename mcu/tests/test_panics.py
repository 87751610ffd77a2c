"""No call of the library can panic: the firmware links without its panic handler."""

import pytest
from conftest import on_builds

from build import Firmware
from panics import panic_paths


@on_builds(lambda firmware: firmware.opt_level == "s")
def test_no_panic_is_linked(firmware):
    assert "\n".join(panic_paths(firmware.build())) == ""


@pytest.mark.parametrize("core", ["m4", "rv32"])
def test_a_planted_panic_is_found(core):
    [path] = panic_paths(Firmware("x25519", core, "small", ("planted-panic",)).build())
    assert path.startswith("planted_index calls")
