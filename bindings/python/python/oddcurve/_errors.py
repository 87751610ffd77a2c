"""The exceptions. None holds any of the input's bytes."""


class Error(ValueError):
    """Bytes were refused, a signature did not verify, or a message did not open.

    `code` is the name of the variant of Rust's `oddcurve::Error`, such as "NotOnCurve", or else
    "UnsupportedHash", "Null" or a key file's fault, such as "WrongPassphrase". `index` is the
    item's position if the error is from a batch.
    """

    __module__ = "oddcurve"

    def __init__(self, message: str, code: str, index: int | None = None) -> None:
        super().__init__(message, code, index)
        self.code = code
        self.index = index

    def __str__(self) -> str:
        return str(self.args[0])


class BadSignatureError(Error):
    """The signature is well formed, but is not this key's signature of this message."""

    __module__ = "oddcurve"


class CannotOpenError(Error):
    """The sealed message was altered, or is for another key, sender, `info` or `aad`."""

    __module__ = "oddcurve"


class InvalidInputError(Error):
    """The bytes are not a key, signature, element or scalar of this scheme."""

    __module__ = "oddcurve"
