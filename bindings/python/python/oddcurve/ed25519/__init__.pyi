from typing import final

from oddcurve import _shapes
from oddcurve._options import Rules, Table
from typing_extensions import Buffer

from . import batch

__all__ = ["PreparedKey", "Rules", "SigningKey", "VerifyingKey", "batch"]

@final
class SigningKey(_shapes.PrivateKey):
    @classmethod
    def from_keypair_bytes(cls, encoding: Buffer, /) -> SigningKey: ...
    def verifying_key(self) -> VerifyingKey: ...
    def sign(self, data: Buffer, *, context: Buffer | None = None, ph: bool = False) -> bytes: ...

@final
class VerifyingKey(_shapes.Ed25519Verifier):
    @classmethod
    def from_bytes(cls, encoding: Buffer, /, *, rules: Rules | None = None) -> VerifyingKey: ...
    def prepare(self) -> PreparedKey: ...
    def prepare_with(self, table: Table) -> PreparedKey: ...

@final
class PreparedKey(_shapes.Ed25519Verifier):
    def verifying_key(self) -> VerifyingKey: ...
