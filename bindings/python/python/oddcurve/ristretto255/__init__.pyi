from typing import ClassVar, final

from oddcurve import _shapes
from typing_extensions import Buffer

from . import batch, ibs

__all__ = ["Element", "Scalar", "batch", "ibs"]

@final
class Element(_shapes.Element[Scalar]):
    IDENTITY: ClassVar[Element]
    GENERATOR: ClassVar[Element]
    @classmethod
    def from_uniform_bytes(cls, uniform: Buffer, /) -> Element: ...
    @classmethod
    def hash_to_group(cls, dst: Buffer, data: Buffer) -> Element: ...

@final
class Scalar(_shapes.Scalar):
    ZERO: ClassVar[Scalar]
    ONE: ClassVar[Scalar]
    @classmethod
    def hash_to_scalar(cls, dst: Buffer, data: Buffer) -> Scalar: ...
