from typing import final

from oddcurve import _shapes

from . import batch

__all__ = ["MasterKey", "MasterPublicKey", "PreparedKey", "UserKey", "batch"]

@final
class MasterKey(_shapes.MasterKey[MasterPublicKey, UserKey]): ...

@final
class MasterPublicKey(_shapes.MasterPublicKey[PreparedKey]): ...

@final
class PreparedKey(_shapes.IdentityVerifier):
    def master_public_key(self) -> MasterPublicKey: ...

@final
class UserKey(_shapes.UserKey[MasterPublicKey]): ...
