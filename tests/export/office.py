"""LibreOffice, which opens the exported files as a user's office program would."""

import shutil
import subprocess

import pytest

NO_OFFICE = pytest.mark.skipif(
    not shutil.which("soffice"), reason="LibreOffice is not installed; .ci/run installs it"
)


def converted(files, form, *options):
    """Each file's path in that form. It has a profile of its own, so that two can run at once."""
    folder, suffix = files[0].parent, form.split(":")[0]
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [
        "soffice",
        profile,
        "--headless",
        *options,
        "--convert-to",
        form,
        "--outdir",
        folder / "out",
        *files,
    ]
    subprocess.run(command, check=True, capture_output=True)
    return [folder / "out" / f"{one.stem}.{suffix}" for one in files]
