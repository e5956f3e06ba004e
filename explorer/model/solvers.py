"""One loop that climbs an objective, and the small rules that choose each step."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from explorer.model.likelihood import Floats, Point

Objective = Callable[[Floats], Point]
Stop = Literal["arrived", "cap", "stuck"]


@dataclass(frozen=True, eq=False)
class Step:
    """A kept point, the candidates turned down on the way to it, and how far the rule reached."""

    point: Point
    rejected: tuple[Point, ...] = ()
    reach: float = 1.0


Rule = Callable[[Step], Step | None]


@dataclass(frozen=True, eq=False)
class Path:
    """The start and every kept step, with the reason for stopping."""

    steps: tuple[Step, ...]
    stop: Stop

    @property
    def end(self) -> Point:
        return self.steps[-1].point


def climb(start: Point, rule: Rule, arrived: Callable[[Point], bool], cap: int) -> Path:
    """Apply `rule` from `start` until `arrived`, `cap` steps, or the rule finds no step to take."""
    steps = [Step(start)]
    while not arrived(steps[-1].point):
        if len(steps) > cap:
            return Path(tuple(steps), "cap")
        step = rule(steps[-1])
        if step is None:
            return Path(tuple(steps), "stuck")
        steps.append(step)
    return Path(tuple(steps), "arrived")


def settled(point: Point, tolerance: float = 3e-7) -> bool:
    """Whether Newton's next move is negligible, both in the coefficients and in the cases' scores."""
    move = point.move
    return bool(
        np.abs(move).max() <= tolerance * (1 + 0.01 * np.abs(point.beta).max())
        and move @ point.gradient <= 10 * tolerance**2 * point.information[0, 0]
    )


def newton(objective: Objective) -> Rule:
    """Take Newton's move, halving it until it improves."""

    def rule(last: Step) -> Step | None:
        here = last.point
        move = here.move
        # Far from the top the curvature is near zero and the full move absurd.
        longest, allowed = np.abs(move).max(), 10 + 2 * np.abs(here.beta).max()
        if longest > allowed:
            move = move * (allowed / longest)
        rounding = 1e-13 * (1 + abs(here.value))
        rejected: list[Point] = []
        for halvings in range(60):
            candidate = objective(here.beta + move * 0.5**halvings)
            if candidate.value >= here.value - rounding:
                return Step(candidate, tuple(rejected), 0.5**halvings)
            rejected.append(candidate)
        return None

    return rule


def secant(objective: Objective) -> Rule:
    """Newton's rule with the curvature carried over and corrected by the change in gradient (BFGS)."""
    take = newton(objective)

    def rule(last: Step) -> Step | None:
        step = take(last)
        if step is None:
            return None
        curvature = last.point.information
        moved, change = step.point.beta - last.point.beta, last.point.gradient - step.point.gradient
        expected = curvature @ moved
        if moved @ change > 1e-3 * (moved @ expected) > 0:
            curvature = curvature + np.outer(change, change) / (moved @ change)
            curvature -= np.outer(expected, expected) / (moved @ expected)
        return replace(step, point=replace(step.point, information=curvature))

    return rule


def gradient_ascent(objective: Objective, stride: Floats) -> Rule:
    """Move by `stride @ gradient` and keep the result, even when it overshoots and is worse."""

    def rule(last: Step) -> Step | None:
        beta = last.point.beta + stride @ last.point.gradient
        return Step(objective(beta)) if np.abs(beta).max() < 1e100 else None

    return rule


def search(objective: Objective, directions: Floats) -> Rule:
    """Try both ways along each direction and keep the best; when none is better, halve the reach."""

    def rule(last: Step) -> Step | None:
        here, reach = last.point, last.reach
        rejected: list[Point] = []
        while reach > 1e-12:
            moves = np.concatenate([directions, -directions]) * reach
            tried = sorted((objective(here.beta + move) for move in moves), key=lambda point: point.value)
            if tried[-1].value > here.value:
                # Nearly all that the slope promised means a long way still to go, so reach further.
                straight = tried[-1].value - here.value > 0.9 * (here.value - tried[0].value)
                return Step(tried[-1], (*rejected, *tried[:-1]), reach * 2 if straight else reach)
            rejected += tried
            reach /= 2
        return None

    return rule
