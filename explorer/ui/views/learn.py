"""The Learn page: five lessons, on their examples or on the user's data. Only `scene.lesson` is ever changed."""

from dataclasses import dataclass, field
from functools import partial
from uuid import uuid4

import streamlit as st

from explorer.errors import InputError
from explorer.lessons import LESSONS
from explorer.lessons.lesson import Lesson
from explorer.lessons.schema import LessonMessage, LessonPayload
from explorer.present.charts import Json
from explorer.ui import state
from explorer.ui.component import mount


@dataclass
class _Desk:
    """One lesson on one set of data, as the visitor left it. Messages name its `id`, so a late one goes nowhere."""

    lesson: Lesson
    controls: Json = field(default_factory=dict)
    id: str = field(default_factory=lambda: uuid4().hex)


@dataclass
class _Course:
    """`ticked` holds, per lesson, the goals of its "try this" that have been met."""

    own: bool = False
    desks: dict[int, _Desk] = field(default_factory=dict)
    ticked: dict[int, set[int]] = field(default_factory=dict)


def show() -> None:
    course = st.session_state.setdefault("course", _Course())
    number = min(max(state.scene().lesson, 1), len(LESSONS))
    kind = LESSONS[number - 1]
    obstacle = _obstacle(kind)
    own = course.own and kind.takes_data and not obstacle
    if own:
        desk = state.remember(f"lesson-{number}", None, partial(_own_desk, kind), "Preparing the lesson…")
    else:
        desk = course.desks.setdefault(number, _Desk(kind.shared_example()))
    page = desk.lesson.page(desk.controls)
    ticked = course.ticked.setdefault(number, set())
    if not own:
        ticked.update(goal for goal, met in enumerate(page.met) if met)
    payload: LessonPayload = {
        "lessons": [
            (one.name, len(course.ticked.get(n, ())) == len(one.task.goals))
            for n, one in enumerate(LESSONS, 1)
        ],
        "number": number,
        "desk": desk.id,
        "title": kind.title,
        "about": kind.about,
        "steps": kind.steps,
        "step": desk.controls.get("step", 0),
        "goals": [(goal, position in ticked) for position, goal in enumerate(kind.task.goals)],
        "moral": kind.task.moral,
        "own": own if kind.takes_data else None,
        "warning": obstacle if course.own else "",
        "page": page,
    }
    mount("lessons", payload, "lessons", partial(_receive, course, desk), LessonMessage)


def _own_desk(kind: type[Lesson]) -> _Desk:
    lesson = kind(state.model())
    lesson.page({})  # the first page does the slow work, which belongs under the progress message
    return _Desk(lesson)


def _obstacle(kind: type[Lesson]) -> str:
    """Why the lesson cannot switch to the user's data, if it cannot."""
    if not kind.takes_data:
        return ""
    try:
        return kind.lacks(state.model())
    except InputError as error:
        advice = "Draw more points on the Fit page." if state.scene().source == "Draw" else error
        return f"Your data have no model yet. {advice}"


def _receive(course: _Course, desk: _Desk, message: LessonMessage) -> None:
    course.own = message.pop("own", course.own)
    if "lesson" in message:
        state.change(lesson=message.pop("lesson"))
    if message.pop("desk", None) != desk.id:
        return
    if message.pop("reset", False):
        desk.controls, message = {"step": desk.controls.get("step", 0)}, {}
    desk.controls = desk.lesson.moved(desk.controls, message)
