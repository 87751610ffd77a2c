from typing import final

from oddcurve import Signer, Verifier, _shapes, x25519
from oddcurve._options import HashName, Rules, Table
from typing_extensions import Buffer

from . import batch

__all__ = ["HashName", "PreparedKey", "Rules", "SigningKey", "VerifyingKey", "batch"]

@final
class SigningKey(_shapes.PrivateKey):
    @classmethod
    def from_keypair_bytes(cls, encoding: Buffer, /) -> SigningKey: ...
    def verifying_key(self) -> VerifyingKey: ...
    def sign(
        self,
        data: Buffer,
        *,
        context: Buffer | None = None,
        ph: bool = False,
        prehashed: HashName | None = None,
    ) -> bytes: ...
    def signer(self, *, context: Buffer | None = None, ph: bool = False) -> Signer: ...
    def sign_file(
        self, file: _shapes.File, *, context: Buffer | None = None, ph: bool = False
    ) -> bytes: ...
    def to_x25519(self) -> x25519.ExchangeKey: ...

@final
class VerifyingKey(_shapes.Ed25519Verifier):
    @classmethod
    def from_bytes(cls, encoding: Buffer, /, *, rules: Rules | None = None) -> VerifyingKey: ...
    def verifier(
        self,
        signature: Buffer,
        *,
        context: Buffer | None = None,
        ph: bool = False,
        rules: Rules | None = None,
    ) -> Verifier: ...
    def to_x25519(self) -> bytes: ...
    def prepare(self) -> PreparedKey: ...
    def prepare_with(self, table: Table) -> PreparedKey: ...

@final
class PreparedKey(_shapes.Ed25519Verifier):
    def verifying_key(self) -> VerifyingKey: ...
