"""Usage: type_at_prompts.py TEXT COMMAND...

Runs the command on a terminal, and types TEXT at each prompt for a passphrase. Fails if the command
does, if it never asks, or if the text is shown.
"""

import os
import pty
import re
import signal
import sys
import time


def main(text: bytes, command: list[str]) -> None:
    child, terminal = pty.fork()
    if child == 0:
        os.execvp(command[0], command)
    signal.alarm(300)
    shown, answered = b"", 0
    while True:
        try:
            shown += os.read(terminal, 4096)
        except OSError:
            break
        plain = re.sub(rb"\x1b\[[0-9;?]*[a-zA-Z]", b"", shown)
        if len(re.findall(rb"(Passphrase[^\n:]*|more):", plain)) > answered:
            # The program may turn the echo off only after it has asked.
            time.sleep(1)
            os.write(terminal, text + b"\r")
            answered += 1
    if os.waitpid(child, 0)[1] != 0 or answered == 0 or text[-6:] in shown:
        sys.exit(f"after {answered} prompts, the terminal showed {shown!r}")


main(os.fsencode(sys.argv[1]), sys.argv[2:])
