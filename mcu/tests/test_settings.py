"""Settings that overrule the target's name, and builds that must fail."""

import re
import shutil
import subprocess
from dataclasses import replace
from subprocess import CalledProcessError

import pytest

from build import TARGETS, Firmware
from meter import Meter
from recorder import MCU, OUTPUT
from schemes import SCHEMES
from workloads import Workloads

SETTINGS = ('oddcurve_backend="cortex-m0"', 'oddcurve_profile="host"')
OVERRULED = Firmware("jq255e", "m4", "small", ("settings",), settings=SETTINGS)


def errors(firmware, capfd):
    with pytest.raises(CalledProcessError):
        firmware.build()
    return capfd.readouterr().err


def test_backend_and_profile_can_be_overruled():
    meter = Meter(OVERRULED.build(), "m4")
    assert meter.run("backend_name", bytes(16))[1][0].rstrip(b"\0") == b"cortex-m0"
    assert "oddcurve_m0_mul_18651" in meter.symbols
    workloads = Workloads(meter, SCHEMES["jq255e"])
    workloads.run("sign")
    # A host's table of multiples alone is larger than a microcontroller's limit.
    assert workloads.run("exchange")[0].stack_bytes > 4096


@pytest.mark.parametrize(
    ("core", "settings", "expected"),
    [
        ("m33", (), b"cortex-m4"),
        ("m33-plain", (), b"cortex-m0"),
        ("m33-plain", ('oddcurve_backend="cortex-m4"',), b"cortex-m4"),
    ],
)
def test_the_m33_runs_umaal_only_when_told(core, settings, expected):
    meter = Meter(
        Firmware("jq255e", core, "small", ("settings",), settings=settings).build(), "m33"
    )
    assert meter.run("backend_name", bytes(16))[1][0].rstrip(b"\0") == expected
    Workloads(meter, SCHEMES["jq255e"]).run("sign")


def test_two_versions_share_a_firmware(tmp_path):
    """The second is a copy of the library with another version number."""
    shutil.copytree(MCU.parent / "crates/oddcurve", tmp_path / "other/crates/oddcurve")
    workspace = (MCU.parent / "Cargo.toml").read_text().replace(', "xtask"', "")
    workspace = re.sub(r'(?m)^version = ".*"', 'version = "99.0.0-rc.1"', workspace, count=1)
    (tmp_path / "other/Cargo.toml").write_text(workspace)
    both = shutil.copytree(MCU / "tests/two-versions", tmp_path / "both")
    (tmp_path / "this").symlink_to(MCU.parent)
    shutil.copy(MCU / "Cargo.lock", both)
    for core in ("m4",):
        folder, script = OUTPUT / "two-versions", f"-Clink-arg=-T{MCU}/firmware/link.x"
        command = ["cargo", "rustc", "--quiet", "--release", f"--target={TARGETS[core]}"]
        subprocess.run([*command, f"--target-dir={folder}", "--", script], cwd=both, check=True)
        meter = Meter(folder / TARGETS[core] / "release/two-versions", core)
        ours, theirs, _ = meter.run("public_keys", bytes(32), bytes(32), b"\7" * 32)[1]
        assert ours == theirs != bytes(32)
        assert [name for name, *_ in meter.functions].count("oddcurve_mul_18651") == 2


def test_a_fused_routine_takes_only_its_own_types(capfd):
    # On curve e, the quartic is 8 u^4 + 1.
    meter, one = Meter(OVERRULED.build(), "m4"), (1).to_bytes(32, "little")
    result = meter.run("matching_call", one, bytes(32))[1][1]
    assert int.from_bytes(result, "little") % (2**255 - 18651) == 9

    found = errors(replace(OVERRULED, features=("planted-mismatches",)), capfd)
    for reason, count in [
        ("the routine was generated for other sizes", 2),
        ("the routine was generated for another loop", 1),
        ("no routine was generated for this name and field", 1),
    ]:
        assert found.count(f"error[E0080]: evaluation panicked: {reason}") == count, reason


@pytest.mark.parametrize(
    ("name", "message"),
    [("cortex-m4", "cannot run on thumbv6m-none-eabi"), ("cortex-m9", "is not one of")],
)
def test_an_impossible_backend_fails_the_build(name, message, capfd):
    impossible = replace(OVERRULED, core="m0plus", settings=(f'oddcurve_backend="{name}"',))
    assert message in errors(impossible, capfd)


def test_a_core_without_a_multiplier_needs_consent(capfd):
    plain = Firmware("ed25519", "rv32i", "small", ("verifier",))
    assert "has no multiplier" in errors(plain, capfd)
    # It then verifies what a core with a multiplier has signed.
    signer = Meter(Firmware("ed25519", "rv32", "large").build(), "rv32")
    verifier = Meter(replace(plain, settings=('oddcurve_backend="portable32"',)).build(), "rv32")
    public = signer.run("keygen", bytes(32), bytes(32), bytes(32))[1][1]
    key = signer.run("load_signing_key", bytes(512), bytes(32))[1][0]
    signature = signer.run("sign", bytes(64), key, bytes(32))[1][0]
    assert verifier.run("verify", public, signature, bytes(32))[0] == 1
    assert verifier.run("verify", public, signature, b"x" * 32)[0] == 0
