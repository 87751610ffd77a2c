"""The steps of docs/embedded.md, under QEMU, with the `oddcurve` command that is on the path."""

import os
import random
import re
import struct
import subprocess

import pytest

from build import TARGETS, section_sizes
from recorder import MCU, OUTPUT

FLASH_LIMITS = {"m0plus": 14 * 1024, "m4": 14 * 1024, "rv32": 20 * 1024}
STARTED = (0, "bootloader: signature is valid\napplication: running\n")
REFUSED = (1, "bootloader: refused, bad signature\n")
NO_IMAGE = (1, "bootloader: refused, no image fits the slot\n")


@pytest.mark.parametrize(
    ("core", "machine", "slot"),
    [
        ("m0plus", "arm -M microbit", "0x8000"),
        ("m4", "arm -M mps2-an386", "0x8000"),
        ("rv32", "riscv32 -M virt -bios none", "0x80008000"),
    ],
)
def test_secure_boot(core, machine, slot, tmp_path):
    guide = (MCU.parent / "docs/embedded.md").read_text().split("## Boot a signed image")[1]
    guide = guide.split("\n## ")[0]
    assert all(word in guide for word in (TARGETS[core], machine, slot))
    guide = guide.replace(TARGETS["m0plus"], TARGETS[core]).replace("arm -M microbit", machine)
    guide = guide.replace("0x8000", slot)
    keygen, build, sign, boot, tamper = re.findall(r"```sh\n(.*?)```", guide, re.DOTALL)
    (OUTPUT / core).mkdir(parents=True, exist_ok=True)
    (tmp_path / "target").symlink_to(OUTPUT / core)

    def run(script):
        done = subprocess.run(
            ["bash", "-ec", script],
            cwd=tmp_path,
            env=os.environ | {"CHECKOUT": str(MCU.parent)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=600,
            check=False,
        )
        return done.returncode, done.stdout

    def prepare(script):
        status, output = run(script)
        assert status == 0, output

    prepare(keygen + build + sign)
    assert run(boot) == STARTED
    assert run(tamper) == REFUSED

    # An image of many chunks, and larger than the micro:bit's RAM.
    application, image = tmp_path / "application", tmp_path / "image"
    large = bytearray(application.read_bytes() + random.Random(1).randbytes(100_001))
    struct.pack_into("<I", large, 28, len(large))
    application.write_bytes(large)
    prepare("rm application.sig\n" + sign)
    assert run(boot) == STARTED

    signed = image.read_bytes()
    for offset, outcome in [(4, REFUSED), (28, REFUSED), (31, NO_IMAGE)] + [
        (offset, REFUSED) for offset in (50_000, -49, -48, -32, -1)
    ]:
        damaged = bytearray(signed)
        damaged[offset] ^= 0x80
        image.write_bytes(damaged)
        assert run(boot) == outcome, offset

    prepare("oddcurve keygen other\nrm application.sig\n" + sign.replace("vendor", "other"))
    assert run(boot) == REFUSED

    flash = sum(section_sizes(tmp_path / "bootloader").values())
    print(f"{machine}: the bootloader takes {flash:,} bytes")
    assert flash <= FLASH_LIMITS[core]
