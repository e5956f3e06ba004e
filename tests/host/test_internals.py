"""Streamlit's private names stay in one module, and still do what it needs."""

import ast
import re
from contextlib import contextmanager
from importlib.metadata import version
from types import SimpleNamespace

from streamlit import delta_generator
from streamlit.runtime import Runtime
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.testing.v1 import AppTest

from explorer.host import internals
from tests.cases import ROOT


def test_no_other_module_reaches_into_streamlit():
    def reaches(node):
        if isinstance(node, ast.ImportFrom):
            return node.module.startswith("streamlit")
        if isinstance(node, ast.Attribute):
            return re.match(r"st\.(runtime|(\w+\.)*_)", ast.unparse(node))
        return isinstance(node, ast.Import) and any(one.name.startswith("streamlit.") for one in node.names)

    files = [ROOT / "app.py", *(ROOT / "explorer").rglob("*.py")]
    found = [file.name for file in files if any(map(reaches, ast.walk(ast.parse(file.read_text("utf-8")))))]
    assert found == ["internals.py"]


def test_the_requirement_allows_only_the_minor_version_under_test():
    major, minor = map(int, version("streamlit").split(".")[:2])
    assert f"streamlit>={major}.{minor},<{major}.{minor + 1}\n" in (ROOT / "requirements.txt").read_text()


def script():
    import streamlit as st

    from explorer.host import internals

    st.session_state.update(session=internals.session_id(), close=internals.session_closer())
    internals.forget_upload("file")


def test_the_private_names_still_work(monkeypatch):
    forgotten, closed = [], []
    monkeypatch.setattr(MemoryUploadedFileManager, "remove_file", lambda self, *ids: forgotten.append(ids))
    app = AppTest.from_function(script).run()
    session = app.session_state.session
    assert (list(app.exception), forgotten) == ([], [(session, "file")])

    assert {"close_session", "is_active_session"} <= vars(Runtime).keys()
    server = SimpleNamespace(close_session=closed.append, is_active_session=session.__eq__)
    monkeypatch.setattr(internals.runtime, "get_instance", lambda: server)
    assert (internals.is_connected(session), internals.is_connected("other")) == (True, False)
    app.session_state.close()
    assert (closed, "session" in app.session_state) == ([session], False)

    monkeypatch.setattr(delta_generator, "_use_warning_has_been_displayed", False)  # raises if it is gone
    internals.skip_prompt_check()
    assert delta_generator._use_warning_has_been_displayed


def test_every_run_passes_through_the_hook(monkeypatch):
    entered = []

    @contextmanager
    def noted():
        entered.append(True)
        yield

    monkeypatch.setattr(internals.ScriptRunner, "_run_script", internals.ScriptRunner._run_script)
    internals.around_each_run(noted())
    AppTest.from_string("pass").run().run()
    assert entered == [True, True]


def test_a_new_upload_drops_only_its_own_sessions_earlier_ones(monkeypatch):
    files = MemoryUploadedFileManager("/_stcore/upload_file")
    monkeypatch.setattr(internals.runtime, "get_instance", lambda: SimpleNamespace(uploaded_file_mgr=files))
    for session in ("ann", "bob"):
        files.add_file(session, SimpleNamespace(file_id="old", data=b"1"))
    internals.forget_earlier_uploads(files.get_upload_urls("ann", ["new.csv"])[0].upload_url)
    assert [len(files.get_files(session, ["old"])) for session in ("ann", "bob")] == [0, 1]


def test_a_download_outlasts_other_visitors_runs_but_not_its_time(monkeypatch):
    now = [0]
    monkeypatch.setattr(internals, "monotonic", lambda: now[0])
    monkeypatch.setattr(MediaFileManager, "_get_inactive_file_ids", MediaFileManager._get_inactive_file_ids)
    internals.keep_downloads(30)
    files = MediaFileManager(storage := MemoryMediaFileStorage("/media"))
    files.execute_deferred(files.add_deferred(lambda: b"saved", "text/plain", "place"))
    for now[0], kept in ((1, 1), (30, 1), (31, 0)):
        for _ in range(5):
            files.remove_orphaned_files()
        assert len(storage._files_by_id) == kept
