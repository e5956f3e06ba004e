"""Runs a format's library in a process of its own, since one odd file can crash it or fill the memory."""

import pickle
import subprocess
import sys
from types import ModuleType
from typing import Any


def run(script: ModuleType, content: bytes, *arguments: object) -> Any:
    """What the script's `read(content, *arguments)` returns. Raises CalledProcessError if it fails."""
    # -P keeps this package's modules from shadowing those of the standard library.
    command = [sys.executable, "-P", str(script.__file__)]
    done = subprocess.run(command, input=pickle.dumps((content, *arguments)), capture_output=True, check=True)
    return pickle.loads(done.stdout)
