"""The lessons: their words, and how each turns the reader's moves into a page."""

from explorer.lessons.cutoff import CutoffLesson
from explorer.lessons.effects import EffectsLesson
from explorer.lessons.freedom import FreedomLesson
from explorer.lessons.lesson import Lesson
from explorer.lessons.likelihood import LikelihoodLesson
from explorer.lessons.lines import LineLesson
from explorer.lessons.margins import MarginLesson
from explorer.lessons.odds import OddsLesson

LESSONS: tuple[type[Lesson], ...] = (
    OddsLesson,
    LineLesson,
    LikelihoodLesson,
    MarginLesson,
    CutoffLesson,
    EffectsLesson,
    FreedomLesson,
)
