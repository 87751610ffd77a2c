"""The builds that the tests run on."""

import os

import pytest

from build import EMULATED, TABLES, TARGETS, Firmware
from meter import Meter
from schemes import SCHEMES

# Core, tables and opt-level. Every build costs seconds, so by default the schemes share the matrix
# out among them. ODDCURVE_MCU_ALL=1 gives each scheme all of it.
EVERYTHING = [(core, tables, level) for core in TARGETS for tables in TABLES for level in "3sz"]
EACH_LEVEL = [("large", "3"), ("small", "s"), ("small", "z")]
EACH_CORE = [("m0plus", "small", "z"), ("m3", "small", "s"), ("m4", "large", "3")]
MATRIX = {
    "jq255e": [(core, *rest) for core in TARGETS for rest in EACH_LEVEL],
    "jq255s": [*EACH_CORE, ("m0plus", "large", "3"), ("m4", "small", "s"), ("m4", "small", "z")],
}
ALL = bool(os.environ.get("ODDCURVE_MCU_ALL"))

BUILDS = [
    Firmware(scheme, core, tables, ("checks",), level)
    for scheme in SCHEMES
    for core, tables, level in (EVERYTHING if ALL else MATRIX.get(scheme, EACH_CORE))
]


def on_builds(condition=lambda firmware: True):
    """Run a test on each build that meets the condition."""
    return pytest.mark.parametrize("firmware", list(filter(condition, BUILDS)), ids=str)


@pytest.fixture
def meter(firmware):
    return Meter(firmware.build(), EMULATED[firmware.core])
