"""Makes sure that there is a browser to test in: the one on PATH, the system's package, or Playwright's own."""

import os
import shutil
import subprocess
import sys

from tests.browser.driver import browser_on_path

PACKAGE_COMMANDS = {
    "apt-get": [["update", "-qq"], ["install", "-y", "-qq", "--no-install-recommends", "chromium"]],
    "dnf": [["install", "-y", "chromium"]],
    "pacman": [["-S", "--noconfirm", "chromium"]],
}


def main():
    manager = next(filter(shutil.which, PACKAGE_COMMANDS), None)
    if manager and not browser_on_path():
        as_root = [] if os.geteuid() == 0 else ["sudo"]
        if not as_root or shutil.which("sudo"):
            for arguments in PACKAGE_COMMANDS[manager]:
                subprocess.run([*as_root, manager, *arguments], check=False)
    if not browser_on_path():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    main()
