"""The Learn page: the lessons, on their examples or on the user's data."""

from dataclasses import dataclass, field
from functools import partial
from uuid import uuid4

import streamlit as st

from explorer.errors import InputError
from explorer.lessons import LESSONS
from explorer.lessons.lesson import Lesson
from explorer.lessons.schema import LessonMessage, LessonPayload
from explorer.present.charts import Json
from explorer.results.model import Model
from explorer.ui import state
from explorer.ui.component import mount
from explorer.workspace.workspace import with_course


@dataclass
class _Desk:
    """One lesson on one set of data, as the visitor left it. Messages name its `id`, so a late one goes nowhere."""

    lesson: Lesson
    controls: Json = field(default_factory=dict)
    id: str = field(default_factory=lambda: uuid4().hex)


def wants_own_data() -> bool:
    return state.workspace().course.own and LESSONS[state.scene().lesson - 1].takes_data


def show() -> None:
    number, wanted = state.scene().lesson, state.workspace().course.own
    kind = LESSONS[number - 1]
    obstacle = _obstacle(kind) if wants_own_data() else ""
    own = wants_own_data() and not obstacle
    if own:
        prepare = partial(_own_desk, kind, state.model())
        desk = state.remember(f"lesson-{number}", None, prepare, "Preparing the lesson…")
    else:
        desk = (
            state.tab().caches.setdefault("lessons", {}).setdefault(kind.name, _Desk(kind.shared_example()))
        )
    step = desk.controls["step"] = _steps().get(number, 0)
    page = desk.lesson.page(desk.controls)
    met = [(number, goal) for goal, is_met in enumerate(page.met) if is_met and not own]
    state.for_good(partial(with_course, lesson=number, own=wanted, ticks=met))
    ticks = state.workspace().course.ticks
    payload: LessonPayload = {
        "lessons": [
            (
                one.name,
                one.short_name or one.name,
                all((n, goal) in ticks for goal in range(len(one.task.goals))),
            )
            for n, one in enumerate(LESSONS, 1)
        ],
        "number": number,
        "desk": desk.id,
        "title": kind.title,
        "about": kind.about[min(step, len(kind.about) - 1)],
        "steps": kind.steps,
        "step": step,
        "goals": [(goal, (number, position) in ticks) for position, goal in enumerate(kind.task.goals)],
        "moral": kind.task.moral,
        "atWork": kind.at_work,
        "own": wanted if kind.takes_data else None,
        "lacks": obstacle or page.lacks,
        "page": page,
    }
    mount("lessons", payload, "lessons", partial(_receive, desk, number), LessonMessage)


def _steps() -> dict[int, int]:
    """The open step, by lesson. It stays open when the data change."""
    return state.tab().caches.setdefault("lessons", {}).setdefault("steps", {})


def _own_desk(kind: type[Lesson], model: Model) -> _Desk:
    lesson = kind(model)
    lesson.page({})  # the first page does the slow work, which belongs under the progress message
    return _Desk(lesson)


def _obstacle(kind: type[Lesson]) -> str:
    """Why the lesson cannot switch to the user's data, if it cannot."""
    try:
        return kind.lacks(state.model())
    except state.NoFile:  # the page becomes the drop area, so it needs a way back
        st.button("Back to the lesson’s example", on_click=_use_example)
        raise
    except InputError as error:
        advice = "Draw more points on the Fit page." if state.scene().source == "Draw" else error
        return f"Your data have no model yet. {advice}"


def _use_example() -> None:
    state.for_good(partial(with_course, lesson=state.scene().lesson, own=False))


def _receive(desk: _Desk, number: int, message: LessonMessage) -> None:
    lesson, own = (
        message.pop("lesson", state.scene().lesson),
        message.pop("own", state.workspace().course.own),
    )
    state.for_good(partial(with_course, lesson=lesson, own=own))
    if message.pop("desk", None) != desk.id:
        return
    if "step" in message:
        _steps()[number] = message["step"]
    if message.pop("reset", False):
        desk.controls, message = {}, {}
    desk.controls = desk.lesson.moved(desk.controls, message)
