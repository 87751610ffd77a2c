"""Usage: user.py PUBLIC_KEY FILE SIGNATURE. See .ci/long/try-release."""

import sys
from pathlib import Path

import oddcurve

public, data, line = (Path(name).read_bytes() for name in sys.argv[1:])
key, signature = oddcurve.load_key(public), bytes.fromhex(line.split()[3].decode())
key.verify(data, signature)
assert list(oddcurve.jq255e.batch.verify([key] * 2, [data, data[1:]], [signature] * 2)) == [
    True,
    False,
]

own = oddcurve.jq255e.SigningKey.generate()
own.verifying_key().verify(data, own.sign(data))
print("signs and verifies on", oddcurve.backend_name())
