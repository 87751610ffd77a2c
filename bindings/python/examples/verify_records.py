"""Verifies signed records from Parquet files on a Dask cluster.

    python verify_records.py make records      # a million records, of which one in 1000 is forged
    python verify_records.py verify records    # on local processes, or with --scheduler ADDRESS

The records have the columns sensor, data and signature. The table of trusted keys, here
records-keys.csv, has the columns sensor and key, in hex. Keep it from those who can write records:
a key that came with a record would prove nothing. A signature covers only the data, so noticing a
record that is missing or repeated is left to the application.

Every file under the folder must hold records, except empty _SUCCESS markers. Every worker must be
able to read them, and have oddcurve installed. The exit status is 1 if a record does not verify,
and 2 for trouble.
"""

import argparse
import csv
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import compress
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from dask.distributed import Client, LocalCluster
from oddcurve import Table, jq255e

COLUMNS = {"sensor": "string", "data": "binary", "signature": "binary"}
FORGED_ONE_IN = 1000
# At 16 KiB each. More keys get small tables.
MOST_MEDIUM_TABLES = 20_000


def make_file(path: Path, numbers: range) -> tuple[str, str]:
    """Writes one sensor's readings, and gives its name and public key."""
    key = jq255e.SigningKey.generate()
    data = [f"reading {number}".encode() for number in numbers]
    signatures = jq255e.batch.sign(key, data)
    for row, number in enumerate(numbers):
        if (number + 1) % FORGED_ONE_IN == 0:
            data[row] += b"0"
    pq.write_table(pa.table([[path.stem] * len(data), data, signatures], names=[*COLUMNS]), path)
    return path.stem, key.verifying_key().to_bytes().hex()


def make(client: Client, folder: Path, keys: Path, count: int, per_file: int) -> int:
    if keys.exists():
        raise ValueError(f"{keys} exists already")
    folder.mkdir(parents=True)
    parts = [range(start, min(count, start + per_file)) for start in range(0, count, per_file)]
    paths = [folder / f"sensor-{i:05}.parquet" for i in range(len(parts))]
    with keys.open("x", encoding="utf-8", newline="") as file:
        rows = client.gather(client.map(make_file, paths, parts))
        csv.writer(file).writerows([("sensor", "key"), *rows])
    print(f"Wrote {count} records in {len(paths)} files.")
    return 0


def read_keys(path: Path) -> dict[str, jq255e.PreparedKey]:
    keys: dict[str, jq255e.VerifyingKey] = {}
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file, restval="")
        if not {"sensor", "key"} <= set(rows.fieldnames or ()):
            raise ValueError(f"{path} needs the columns sensor and key")
        for row in rows:
            try:
                key = jq255e.VerifyingKey.from_bytes(bytes.fromhex(row["key"]))
                if keys.setdefault(row["sensor"], key) != key:
                    raise ValueError("the sensor has another key already")
            except ValueError as error:
                raise ValueError(f"{path}, line {rows.line_num}: {error}") from None
    table = Table.MEDIUM if len(keys) <= MOST_MEDIUM_TABLES else Table.SMALL
    return {sensor: key.prepare_with(table) for sensor, key in keys.items()}


def files_under(folder: Path) -> Iterator[Path]:
    """Unlike a glob, this passes over no name, link or unreadable folder that a reader may take."""
    for path in sorted(folder.iterdir()):
        if path.is_dir():
            yield from files_under(path)
        elif path.name != "_SUCCESS" or path.stat().st_size:
            yield path


def row_groups(path: Path) -> list[int]:
    """The number of rows in each."""
    try:
        file = pq.ParquetFile(path)
    except pa.ArrowException as error:
        raise ValueError(f"{path}: {error}") from None
    types = {field.name: str(field.type) for field in file.schema_arrow}
    for name, kind in COLUMNS.items():
        if kind not in types.get(name, ""):
            raise ValueError(f"{path} has no {kind} column named {name}")
    return [file.metadata.row_group(group).num_rows for group in range(file.num_row_groups)]


def verify_group(path: Path, group: int, trusted: dict[str, jq255e.PreparedKey]) -> list[int]:
    """The rows in one row group of a file that do not verify."""
    table = pq.ParquetFile(path).read_row_group(group, [*COLUMNS])
    sensors = table["sensor"].to_pylist()
    rows = [row for row, sensor in enumerate(sensors) if sensor in trusted]
    known = table.take(pa.array(rows, pa.int64()))
    keys = [trusted[sensors[row]] for row in rows]
    # The batch reads Arrow's columns where they lie. A null does not verify.
    verdicts = jq255e.batch.verify_prepared(keys, known["data"], known["signature"])
    good = set(compress(rows, verdicts))
    return [row for row in range(len(sensors)) if row not in good]


def verify(client: Client, folder: Path, keys: Path) -> int:
    # Scattered, the keys go to each worker once, which prepares them as they arrive.
    [trusted] = client.scatter([read_keys(keys)])
    tasks, total = [], 0
    for path in files_under(folder):
        first = 0
        for group, rows in enumerate(row_groups(path)):
            tasks.append((path, first, client.submit(verify_group, path, group, trusted)))
            first += rows
        total += first
    if total == 0:
        raise ValueError(f"{folder} has no records")

    failures = [
        f"{path.relative_to(folder)}, row {first + row}"
        for path, first, task in tasks
        for row in task.result()
    ]
    print(*failures, f"{total - len(failures)} of {total} records verify.", sep="\n")
    return 1 if failures else 0


@contextmanager
def connect(scheduler: str | None, workers: int) -> Iterator[Client]:
    if scheduler:
        with Client(scheduler) as client:
            yield client
        return
    # A batch spreads itself over the cores, so one thread for each worker is enough.
    cluster = LocalCluster(n_workers=workers, threads_per_worker=1, dashboard_address="127.0.0.1:0")
    with cluster, Client(cluster) as client:
        yield client


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("action", choices=["make", "verify"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--keys", type=Path, help="the trusted keys (default: FOLDER-keys.csv)")
    parser.add_argument("--count", type=positive, default=1_000_000, help="records to make")
    parser.add_argument("--per-file", type=positive, default=50_000, help="records in each file")
    parser.add_argument("--workers", type=positive, default=2, help="local processes")
    parser.add_argument("--scheduler", help="the address of a running cluster")
    args = parser.parse_args()
    folder = args.folder.resolve()
    keys = args.keys or Path(f"{folder}-keys.csv")
    try:
        with connect(args.scheduler, args.workers) as client:
            if args.action == "make":
                return make(client, folder, keys, args.count, args.per_file)
            return verify(client, folder, keys)
    # A worker can raise anything, and Python's own status for that would be 1: a bad record.
    except Exception as error:  # noqa: BLE001
        print(f"{parser.prog}: {type(error).__name__}: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
