"""The five lessons: their words, and how each turns the reader's moves into a page."""

from explorer.ui.lessons.cutoff import CutoffLesson
from explorer.ui.lessons.lesson import Lesson
from explorer.ui.lessons.likelihood import LikelihoodLesson
from explorer.ui.lessons.lines import LineLesson
from explorer.ui.lessons.margins import MarginLesson
from explorer.ui.lessons.odds import OddsLesson

LESSONS: tuple[type[Lesson], ...] = (OddsLesson, LineLesson, LikelihoodLesson, MarginLesson, CutoffLesson)
