"""The guide's examples, the Dask example and the peer."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from oddcurve import jq255e

PACKAGE = Path(__file__).parents[1]


def run(program, *args, input=None):
    command = [sys.executable, PACKAGE / program, *args]
    return subprocess.run(command, input=input, capture_output=True, text=True, check=False)


def test_the_guide():
    guide = (PACKAGE / "../../docs/python.md").read_text("utf-8")
    examples = re.findall(r"^```pycon\n(.*?)^```", guide, re.MULTILINE | re.DOTALL)
    test = doctest.DocTestParser().get_doctest("\n".join(examples), {}, "python.md", None, 0)
    results = doctest.DocTestRunner().run(test)
    assert results.attempted > 20 and results.failed == 0


def test_records_on_two_processes(tmp_path):
    example, folder = "examples/verify_records.py", tmp_path / "records"
    made = run(example, "make", folder, "--count=2500", "--per-file=700")
    assert made.stdout == "Wrote 2500 records in 4 files.\n", made.stderr

    key, forger = jq255e.SigningKey.generate(), jq255e.SigningKey.generate()
    with (tmp_path / "records-keys.csv").open("a") as table:
        print("new", bytes(key.verifying_key()).hex(), sep=",", file=table)
    gaps = {"sensor": ["new", "new", None], "data": [b"", None, b""]}
    gaps["signature"] = [key.sign(b"")] * 3
    pq.write_table(pa.table(gaps), folder / "gaps.parquet", row_group_size=2)

    # A forger brings a key of its own, in a partition's folder and under another suffix.
    forged = {"sensor": ["new", "stranger"], "key": [bytes(forger.verifying_key())] * 2}
    forged |= {"data": [b""] * 2, "signature": [forger.sign(b"")] * 2}
    (folder / "day=2").mkdir()
    pq.write_table(pa.table(forged), folder / "day=2/part.pq")

    checked = run(example, "verify", folder)
    assert checked.stdout.splitlines() == [
        "day=2/part.pq, row 0",
        "day=2/part.pq, row 1",
        "gaps.parquet, row 1",
        "gaps.parquet, row 2",
        "sensor-00001.parquet, row 299",
        "sensor-00002.parquet, row 599",
        "2499 of 2505 records verify.",
    ], checked.stderr
    assert checked.returncode == 1

    # Only a worker finds that these are lists, and it raises a TypeError.
    pq.write_table(pa.table({**forged, "data": [[b"x"]] * 2}), folder / "day=2/part.pq")
    troubled = run(example, "verify", folder, "--workers=1")
    assert (troubled.returncode, troubled.stdout) == (2, ""), troubled.stderr
    assert (
        "verify_records.py: TypeError: expected an Arrow array of byte strings" in troubled.stderr
    )


def test_the_peer_answers_each_line():
    def ask(*lines):
        return run("tests/peer.py", input="\n".join(lines)).stdout.split()

    secret = "01" * 32
    key, signature = ask(f"public jq255e {secret}", f"sign jq255e {secret} -")
    requests = [f"verify jq255e {key} {data} {signature}" for data in ("-", "00", "zz")]
    assert ask(*requests, "what") == ["ok", "error", "error", "error"]
