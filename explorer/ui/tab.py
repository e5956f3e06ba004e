"""What the server holds for one tab of a browser. Nothing here is shared between visitors."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Event
from typing import Any, Protocol

from explorer.ui.work import Job
from explorer.workspace.history import History
from explorer.workspace.uploads import Loaded
from explorer.workspace.workspace import File


@dataclass(frozen=True)
class Refused:
    """A new `file` is kept so that the Data page can try other settings. None means a change to the one in use."""

    file: File | None
    reason: str


@dataclass(frozen=True)
class Notice:
    """What became of the choices on the source in this `slot`. It offers to drop any that were `carried`."""

    slot: object
    text: str
    carried: bool


@dataclass(eq=False)
class Tab:
    """The `history` holds every choice. The rest is passing, or can be derived from it again.

    link     what the address bar was last given
    loading  a change that is still reading its file, and that file if it is new
    notice   what the last such change has to tell
    saving   set once the page has heard of a click on Save, and so of every change before it
    caches   by name, a key and what was derived for it: from the table, and from the model
    """

    history: History
    link: str | None = None
    loading: tuple[Job[Loaded], File | None] | None = None
    notice: Notice | Refused | None = None
    saving: Event = field(default_factory=Event)
    caches: dict[str, dict[str, Any]] = field(default_factory=dict)
    # One for the page, one in the background, and one for a job that was abandoned in the middle of a step.
    workers: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(3, "work"))

    def resting(self) -> "Tab":
        """The same choices, with nothing else."""
        return Tab(self.history, self.link)


class Host(Protocol):
    """What the pages need of the server."""

    offered: Loaded | None
    """The file that every visitor starts with."""

    def keep(self, tab: Tab) -> str:
        """Keep this visitor's tab beyond their connection, under the secret token that is returned."""

    def resume(self, token: str) -> Tab | None:
        """The tab that was kept under this token, if it still is."""

    def release(self, file_id: str, size: int) -> None:
        """Drop Streamlit's own copy of an uploaded file."""

    def promise(self) -> str:
        """How long a tab is kept, to complete "An upload is kept ..."."""
