from typing import final

from oddcurve import Sealer, _shapes
from typing_extensions import Buffer

from . import batch

__all__ = ["ExchangeKey", "batch", "seal", "sealer", "x25519"]

@final
class ExchangeKey(_shapes.SealingKey): ...

def x25519(scalar: Buffer, u: Buffer) -> bytes: ...
def seal(
    recipient_public: Buffer,
    plaintext: Buffer,
    info: Buffer = b"",
    aad: Buffer = b"",
    sender: ExchangeKey | None = None,
) -> bytes: ...
def sealer(
    recipient_public: Buffer, info: Buffer = b"", sender: ExchangeKey | None = None
) -> Sealer: ...
