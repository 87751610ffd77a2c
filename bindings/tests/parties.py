"""The command and the bindings, as parties that answer the same requests.

Each binding has a small program, in the folder that ODDCURVE_PEERS names, that answers each line of
its input with one line. README.md lists the requests.
"""

import os
import random
import subprocess
import tempfile
from pathlib import Path

PEERS = Path(os.environ["ODDCURVE_PEERS"]).resolve()


class Binding:
    def __init__(self, name):
        self.name = name

    def ask(self, requests):
        lines = "".join(" ".join(word or "-" for word in request) + "\n" for request in requests)
        done = subprocess.run(
            PEERS / self.name, input=lines, text=True, stdout=subprocess.PIPE, check=True
        )
        return done.stdout.splitlines()


class Command:
    """Answers the same requests with the `oddcurve` command."""

    name = "command"

    def ask(self, requests):
        return [getattr(self, verb.replace("-", "_"))(*rest) for verb, *rest in requests]

    def run(self, arguments, scheme, *more, data="", **files):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "data").write_bytes(bytes.fromhex(data))
            for name, text in files.items():
                Path(folder, name).write_text(text)
            command = [PEERS / "command", *arguments.split(), *more]
            command += ["--scheme", scheme, "--key-format", "hex"]
            done = subprocess.run(command, cwd=folder, text=True, capture_output=True, check=False)
        assert done.returncode in (0, 1), done.stderr
        return "error" if done.returncode else done.stdout.strip().replace("OK: data", "ok")

    def public(self, scheme, secret):
        return self.run("pubkey key", scheme, key=secret)

    exchange_public = public

    def sign(self, scheme, secret, data, *more, group=""):
        arguments = f"{group} sign --key key --signature-format hex --output - data"
        return self.run(arguments, scheme, *more, key=secret, data=data)

    def verify(self, scheme, public, data, signature, *more, group=""):
        arguments = f"{group} verify --key key --signature-format hex --signature sig data"
        return self.run(arguments, scheme, *more, key=public, data=data, sig=signature)

    def exchange(self, scheme, secret, peer):
        return self.run("exchange --key key --bare-public peer", scheme, key=secret, peer=peer)

    def ibs_extract(self, scheme, master, identity):
        arguments = "ibs extract --key key --output -"
        return self.run(arguments, scheme, bytes.fromhex(identity), key=master)[:128]

    def ibs_sign(self, scheme, master, identity, key, data):
        return self.sign(scheme, key + master + identity, data, group="ibs")

    def ibs_verify(self, scheme, master, identity, data, signature):
        name = bytes.fromhex(identity)
        return self.verify(scheme, master, data, signature, "--identity", name, group="ibs")


PARTIES = [Command(), *map(Binding, ["c", "go", "javascript", "python"])]


def secret(party, scheme):
    """A private key of its own for each party, small enough for any scheme in either byte order."""
    middle = random.Random(party.name + scheme).randbytes(26 if scheme == "p224" else 30)
    return f"01{middle.hex()}01"
