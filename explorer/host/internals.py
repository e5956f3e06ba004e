"""Every name of Streamlit's that it does not document. requirements.txt allows only versions that they work in."""

from collections.abc import Callable
from contextlib import ContextDecorator
from hashlib import sha256
from pathlib import Path
from time import monotonic
from typing import Any
from weakref import WeakKeyDictionary

from streamlit import delta_generator, file_util, runtime
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.scriptrunner import ScriptRunContext, ScriptRunner, get_script_run_ctx

STATIC_FOLDER = Path(file_util.get_static_dir(), "static")


def session_id() -> str:
    """Of the connection whose run this is."""
    return _context().session_id


def is_connected(session: str) -> bool:
    return runtime.get_instance().is_active_session(session)


def session_closer() -> Callable[[], None]:
    """Closes this run's session and frees its state. That works only while Streamlit still waits for its return."""
    session, state = session_id(), _context().session_state._state

    def close() -> None:
        runtime.get_instance().close_session(session)
        state.clear()  # the server's loop goes on holding the last session that it served

    return close


def forget_upload(file_id: str) -> None:
    _context().uploaded_file_mgr.remove_file(session_id(), file_id)  # type: ignore[attr-defined]


def forget_earlier_uploads(upload_path: str) -> None:
    """Of the session that is sending a file to this path. A page takes each at once, unless its box has gone."""
    session = upload_path.removeprefix("/_stcore/upload_file/").partition("/")[0]
    runtime.get_instance().uploaded_file_mgr.remove_session_files(session)


def around_each_run(context: ContextDecorator) -> None:
    """Around the callbacks and the script or fragment, and any rerun that they ask for."""
    ScriptRunner._run_script = context(ScriptRunner._run_script)  # type: ignore[method-assign]


def around_each_download(context: ContextDecorator) -> None:
    """Around the making of its file."""
    MediaFileManager.execute_deferred = context(MediaFileManager.execute_deferred)  # type: ignore[method-assign]


def skip_prompt_check() -> None:
    """Streamlit would otherwise spend 0.2 s of the first run finding out that it is not in a Python prompt."""
    delta_generator._use_warning_has_been_displayed = True


def keep_download_ids() -> None:
    """Streamlit gives a download button a new id at each run, so a click made during a run would fail."""
    register = MediaFileManager.add_deferred

    def under_one_id(files: MediaFileManager, *args: Any, **named: Any) -> str:
        fresh = register(files, *args, **named)
        with files._lock:
            entry = files._deferred_callables[fresh]
            session = entry["session_id"]
            lasting = sha256(f"{session} {entry['element_id']}".encode()).hexdigest()
            files._drop_deferred_id(fresh)
            files._deferred_callables[lasting] = entry
            files._deferred_ids_by_session[session].add(lasting)
            files._files_by_session_and_coord[session][entry["coordinates"]] = lasting
        return lasting

    MediaFileManager.add_deferred = under_one_id  # type: ignore[assignment]


def keep_downloads(seconds: float) -> None:
    """Streamlit drops a file that it has made once any two runs have ended: in a class, before it is fetched."""
    unclaimed, since = MediaFileManager._get_inactive_file_ids, WeakKeyDictionary[object, float]()

    def overdue(files: MediaFileManager) -> set[str]:
        now, about = monotonic(), files._file_metadata
        return {one for one in unclaimed(files) if now - since.setdefault(about[one], now) >= seconds}

    MediaFileManager._get_inactive_file_ids = overdue  # type: ignore[assignment]


def _context() -> ScriptRunContext:
    context = get_script_run_ctx()
    assert context is not None
    return context
