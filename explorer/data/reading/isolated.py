"""Runs a format's library in a process of its own, since one odd file can crash it or fill the memory."""

import json
import subprocess
import sys
from contextlib import nullcontext
from threading import Semaphore
from types import ModuleType
from typing import Any

# A large file's process can take hundreds of megabytes, so only a few run at once.
_LARGE_BYTES, _few = 500_000, Semaphore(3)


def run(script: ModuleType, content: bytes, *arguments: object) -> tuple[Any, bytes]:
    """The script's answer: a line of JSON, and the bytes after it. Raises CalledProcessError if it fails."""
    # -P keeps this package's modules from shadowing those of the standard library.
    command = [sys.executable, "-P", str(script.__file__), json.dumps(arguments, default=int)]
    with _few if len(content) > _LARGE_BYTES else nullcontext():
        answer = subprocess.run(command, input=content, capture_output=True, check=True).stdout
    line, _, rest = answer.partition(b"\n")
    return json.loads(line), rest
