"""Undo and redo. Each step is a whole workspace, so undoing one restores everything."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace

from explorer.workspace.workspace import Workspace

MOST_STEPS = 500
# What undo may hold beyond the present and its one largest replaced file.
MOST_BYTES = 32_000_000
_BYTES_A_STEP, _BYTES_A_POINT = 4000, 130


@dataclass(frozen=True)
class History:
    """`past` and `future` both start with the step nearest the present. `gesture` made the present."""

    present: Workspace = field(default_factory=Workspace)
    past: tuple[Workspace, ...] = ()
    future: tuple[Workspace, ...] = ()
    gesture: Hashable = None

    def after(self, workspace: Workspace, gesture: Hashable = None) -> "History":
        """A new step. The changes of one `gesture`, such as a stroke of the pen, make a single step."""
        if workspace == self.present:
            return self
        if gesture is not None and gesture == self.gesture:
            return replace(self, present=workspace)
        return History(workspace, _affordable(workspace, (self.present, *self.past)), (), gesture)

    def undone(self) -> "History":
        return History(self.past[0], self.past[1:], (self.present, *self.future)) if self.past else self

    def redone(self) -> "History":
        return History(self.future[0], (self.present, *self.past), self.future[1:]) if self.future else self

    def throughout(self, change: Callable[[Workspace], Workspace]) -> "History":
        """A change that undo leaves alone, such as a goal that was met."""
        past, future = tuple(map(change, self.past)), tuple(map(change, self.future))
        return History(change(self.present), past, future, self.gesture)

    def sizes(self) -> dict[int, int]:
        steps = (self.present, *self.past, *self.future)
        return {part: size for step in steps for part, size in _sizes(step).items()}


def _sizes(workspace: Workspace) -> dict[int, int]:
    """About how many bytes each large part takes, by its identity, since steps share most of them."""
    drawn = (one.drawing.points for one in (workspace.scene, *workspace.parked))
    return (
        {id(workspace): _BYTES_A_STEP}
        | {id(points): _BYTES_A_POINT * len(points) for points in drawn}
        | {id(file.content): len(file.content) for file in workspace.files}
    )


def _affordable(present: Workspace, past: tuple[Workspace, ...]) -> tuple[Workspace, ...]:
    counted, total, largest = set(_sizes(present)), 0, 0
    for steps, workspace in enumerate(past):
        more = {part: size for part, size in _sizes(workspace).items() if part not in counted}
        counted |= more.keys()
        total, largest = total + sum(more.values()), max([largest, *more.values()])
        if steps == MOST_STEPS or (steps and total - largest > MOST_BYTES):
            return past[:steps]
    return past
