import os

import pytest

import start


@pytest.fixture
def calls(tmp_path, monkeypatch):
    """What `start.py a.csv` runs, in a folder that has a .venv with nothing installed."""
    made = []
    (tmp_path / "bin").mkdir()
    for name in ("requirements.txt", "pyproject.toml", "bin/pip"):
        (tmp_path / name).touch()
    for name, path in (("HERE", ""), ("SCRIPTS", "bin"), ("INSTALLED", "installed-run")):
        monkeypatch.setattr(start, name, tmp_path / path)
    monkeypatch.setattr("sys.argv", ["start.py", "a.csv"])
    monkeypatch.setattr("subprocess.call", lambda command: made.append([command[0].name, command[1]]))
    return made


def test_it_installs_at_first_and_after_an_upgrade(calls):
    install, run = ["python", "-m"], ["logit-explorer", "a.csv"]
    start.main()
    start.main()
    os.utime(start.INSTALLED, (0, 0))
    start.main()
    assert calls == [install, run, run, install, run]


def test_a_failed_install_is_tried_again(calls, monkeypatch):
    monkeypatch.setattr("subprocess.call", lambda command: 1)
    with pytest.raises(SystemExit, match="could not be installed"):
        start.main()
    assert not start.is_installed()
