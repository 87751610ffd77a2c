"""Logs what Unicorn executes, with the native hooks of recorder.rs."""

from __future__ import annotations

import ctypes
import hashlib
import mmap
import os
import subprocess
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_int, c_size_t, c_uint64, c_void_p
from functools import cache
from pathlib import Path
from typing import Any

import unicorn as uc
from unicorn.unicorn import UcError
from unicorn.unicorn_py3.unicorn import uclib

from instructions import InstructionSet

MCU = Path(__file__).resolve().parent
OUTPUT = Path(os.environ.get("CARGO_TARGET_DIR", MCU.parent / "target")).resolve() / "mcu"
CAPACITY = 1 << 26  # Entries in a log. Pages that stay untouched cost nothing.
# By kind of recording, the functions of recorder.rs and what each is called for.
HOOKS = {
    "on_block": {"on_block": uc.UC_HOOK_BLOCK},
    "on_access": {"on_access": uc.UC_HOOK_MEM_READ | uc.UC_HOOK_MEM_WRITE},
    "on_carry": {"on_carry": uc.UC_HOOK_CODE},
    "on_instruction": {"on_traced_block": uc.UC_HOOK_BLOCK, "on_instruction": uc.UC_HOOK_CODE},
}


class Log(ctypes.Structure):
    """The structure of the same name in recorder.rs."""

    _fields_ = (
        ("entries", c_void_p),
        ("length", c_size_t),
        ("capacity", c_size_t),
        ("stack_pointer", c_int),
        ("status", c_int),
        ("read_register", c_void_p),
        ("write_register", c_void_p),
        ("stop", c_void_p),
        ("accesses", c_void_p),
        ("access_count", c_size_t),
        ("addresses", c_uint64),
    )


@cache
def _library() -> ctypes.CDLL:
    source = MCU / "recorder.rs"
    library = OUTPUT / f"recorder-{hashlib.sha256(source.read_bytes()).hexdigest()[:16]}"
    if not library.exists():
        OUTPUT.mkdir(parents=True, exist_ok=True)
        draft = OUTPUT / f"recorder{os.getpid()}"
        flags = ["--edition=2024", "--crate-type=cdylib", "-O", "-Dwarnings"]
        subprocess.run(["rustc", *flags, str(source), "-o", str(draft)], check=True)
        draft.replace(library)
    return ctypes.CDLL(str(library))


@cache
def _memory(_hook: str) -> mmap.mmap:
    return mmap.mmap(-1, 8 * CAPACITY, access=mmap.ACCESS_COPY)


@contextmanager
def recording(
    cpu: Any, instructions: InstructionSet, kind: str, accesses: array[int] | None = None
) -> Iterator[array[int]]:
    """Add one kind of `HOOKS` for a while. The array holds their log afterwards.

    `on_instruction` needs the `accesses` that addresses.py finds. `on_carry` needs them too where
    there are no flags: they then name the two registers of each `sltu`.
    """
    memory, entries = _memory(kind), array("Q")
    functions = uclib.uc_reg_read, uclib.uc_reg_write, uclib.uc_emu_stop
    pointers = (ctypes.cast(function, c_void_p) for function in functions)
    start = ctypes.addressof(c_uint64.from_buffer(memory))
    table = accesses.buffer_info() if accesses else (None, 0)
    log = Log(start, 0, CAPACITY, instructions.sp, instructions.status, *pointers, *table)
    everywhere = c_uint64(1), c_uint64(0)
    handles = {name: c_size_t() for name in HOOKS[kind]}
    for name, handle in handles.items():
        callback = ctypes.cast(_library()[name], c_void_p)
        status = uclib.uc_hook_add(
            cpu._uch, byref(handle), HOOKS[kind][name], callback, byref(log), *everywhere
        )
        if status != uc.UC_ERR_OK:
            raise UcError(status)
    cpu.ctl_flush_tb()  # Code translated earlier would miss the hooks.
    try:
        yield entries
    finally:
        for handle in handles.values():
            uclib.uc_hook_del(cpu._uch, handle)
        entries.frombytes(memoryview(memory)[: 8 * log.length])
