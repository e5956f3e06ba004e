"""Starts Logit Explorer where there is no make: `py start.py [OPTIONS]`. It installs into .venv when it must."""

import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
SCRIPTS = HERE / ".venv" / ("Scripts" if sys.platform == "win32" else "bin")
INSTALLED = HERE / ".venv" / "installed-run"


def is_installed() -> bool:
    changed = max((HERE / name).stat().st_mtime for name in ("requirements.txt", "pyproject.toml"))
    return INSTALLED.exists() and INSTALLED.stat().st_mtime >= changed


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Logit Explorer needs Python 3.11 or later, from python.org.")
    if not is_installed():
        print("Installing Logit Explorer. The first time, this takes a few minutes.", flush=True)
        if not any(SCRIPTS.glob("pip*")):
            venv.create(SCRIPTS.parent, with_pip=True, symlinks=sys.platform != "win32")
        if subprocess.call([SCRIPTS / "python", "-m", "pip", "install", "--quiet", "--editable", HERE]):
            sys.exit("It could not be installed. Check the internet connection, and try again.")
        INSTALLED.touch()
    return subprocess.call([SCRIPTS / "logit-explorer", *sys.argv[1:]])


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit()
