"""What the server holds for one tab of a browser. Nothing here is shared between visitors."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Event
from typing import Any, Protocol

from explorer.ui.memory import held_by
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

    def forget_results(self) -> None:
        """Whatever derives from a table. The lessons stay as they were left."""
        self.caches.update(upload={}, table={}, model={})

    def sizes(self) -> dict[int, int]:
        """About how many bytes each large part takes, by its identity. Any thread may ask."""
        stores = [list(self.caches.get(name, {}).values()) for name in ("upload", "table", "model")]
        held = [one for store in stores for _, one in store]
        results = [result for one in held for result in (one.results[-1:] if isinstance(one, Job) else [one])]
        return self.history.sizes() | {id(one): size for one in results if (size := held_by(one))}


class Host(Protocol):
    """What the pages need of the server."""

    offered: Loaded | None
    """The file that every visitor starts with."""

    @property
    def is_shared(self) -> bool:
        """Whether it serves others."""

    @property
    def code(self) -> str | None:
        """The class code, if a visitor needs one."""

    def link_address(self) -> str | None:
        """What a copied link starts with, unless that is the address which this visitor opened."""

    def admit(self) -> None:
        """Raises InputError while there is no room for this visitor."""

    def require_room(self, held: dict[int, int], more: int) -> None:
        """Raises InputError unless this visitor may have `more` bytes, beside this tab's `sizes` and their others'."""

    def keep(self, tab: Tab) -> str:
        """Keep this visitor's tab beyond their connection, under the secret token that is returned."""

    def resume(self, token: str) -> Tab | None:
        """The tab that was kept under this token, if it still is."""

    def release(self, file_id: str, size: int) -> None:
        """Drop Streamlit's own copy of an uploaded file."""

    def promise(self) -> str:
        """How long a tab is kept, to complete "An upload is kept ..."."""
