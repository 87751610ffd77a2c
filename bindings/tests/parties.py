"""The command and the bindings, as parties that answer the same requests.

Each binding has a small program, in the folder that ODDCURVE_PEERS names, that answers each line of
its input with one line. README.md lists the requests.
"""

import os
import random
import subprocess
import tempfile
from functools import cached_property
from pathlib import Path

PEERS = Path(os.environ["ODDCURVE_PEERS"]).resolve()


class Binding:
    def __init__(self, name):
        self.name = name

    @cached_property
    def peer(self):
        """It ends when its input does, with this process."""
        pipe = subprocess.PIPE
        return subprocess.Popen(PEERS / self.name, stdin=pipe, stdout=pipe, text=True)

    def answer(self, request):
        print(*(word or "-" for word in request), file=self.peer.stdin, flush=True)
        if not (line := self.peer.stdout.readline()):
            raise EOFError(f"the {self.name} peer ended, with the status {self.peer.wait()}")
        return line.strip()

    def ask(self, requests):
        return [*map(self.answer, requests)]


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

    def public_key_file(self, scheme, secret, key_format):
        """The bytes of a file that says what it holds."""
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "bare").write_text(secret)
            for arguments in (
                f"keygen --scheme {scheme} --import bare --bare-private --key-format hex new",
                f"pubkey new.key --key-format {key_format}",
            ):
                command = [PEERS / "command", *arguments.split()]
                done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
                assert done.returncode == 0, done.stderr
        return done.stdout

    def master_public(self, scheme, master):
        return self.run("ibs extract --key key --output - name", scheme, key=master)[128:192]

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
COMMAND, *BINDINGS = PARTIES
# Its own tests compare it with the public vectors, libsodium and pyhpke.
REFERENCE = BINDINGS[-1]


def secret(party, scheme):
    """A private key of its own for each party, small enough for any scheme in either byte order."""
    middle = random.Random(party.name + scheme).randbytes(26 if scheme == "p224" else 30)
    return f"01{middle.hex()}01"
