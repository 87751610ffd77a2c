from typing import Any, Literal, TypeAlias

from typing_extensions import Buffer

from ._shapes import _Immutable

__all__ = ["__version__", "backend_name", "dump_key", "load_key"]

__version__: str

_Format: TypeAlias = Literal[
    "text", "hex", "base64", "raw", "pem", "der", "jwk", "minisign", "signify", "ssh"
]

def backend_name() -> str: ...

# The file decides the class. Narrow it with isinstance.
def load_key(data: Buffer | str, passphrase: Buffer | str | None = None) -> Any: ...
def dump_key(
    key: _Immutable | Buffer,
    format: _Format = "text",
    *,
    passphrase: Buffer | str | None = None,
    scheme: str | None = None,
) -> bytes: ...
