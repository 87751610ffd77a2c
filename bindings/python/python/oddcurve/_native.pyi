from typing import Any, Literal, TypeAlias, final

from typing_extensions import Buffer

from ._shapes import _Immutable

__all__ = [
    "Opener",
    "Sealer",
    "Signer",
    "Verifier",
    "__version__",
    "backend_name",
    "dump_key",
    "load_key",
]

__version__: str

_Format: TypeAlias = Literal[
    "text", "hex", "base64", "raw", "pem", "der", "jwk", "minisign", "signify", "ssh"
]

@final
class Signer:
    def update(self, piece: Buffer, /) -> None: ...
    def write(self, piece: Buffer, /) -> int: ...
    def finish(self) -> bytes: ...

@final
class Verifier:
    def update(self, piece: Buffer, /) -> None: ...
    def write(self, piece: Buffer, /) -> int: ...
    def finish(self) -> None: ...

@final
class Sealer:
    def enc(self) -> bytes: ...
    def next_number(self) -> int: ...
    def seal(self, plaintext: Buffer, aad: Buffer = b"") -> bytes: ...
    def export(self, context: Buffer, length: int) -> bytes: ...

@final
class Opener:
    def next_number(self) -> int: ...
    def open(self, frame: Buffer, aad: Buffer = b"") -> bytes: ...
    def open_numbered(self, number: int, frame: Buffer, aad: Buffer = b"") -> bytes: ...
    def export(self, context: Buffer, length: int) -> bytes: ...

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
