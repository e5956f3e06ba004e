"""One loop that climbs an objective, and the small rules that choose each step."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from explorer.numeric import Floats
from explorer.stats.likelihood import Point

Objective = Callable[[Floats], Point]
Stop = Literal["arrived", "cap", "stuck"]


@dataclass(frozen=True, eq=False)
class Step:
    """A kept point, the candidates turned down on the way to it, and any moves that the rule means to try next."""

    point: Point
    rejected: tuple[Point, ...] = ()
    moves: Floats | None = None


Rule = Callable[[Step], Step | None]


@dataclass(frozen=True, eq=False)
class Ascent:
    """The start and every kept step, with the reason for stopping."""

    steps: tuple[Step, ...]
    stop: Stop

    @property
    def end(self) -> Point:
        return self.steps[-1].point


def climb(start: Point, rule: Rule, arrived: Callable[[Point], bool], cap: int) -> Ascent:
    """Apply `rule` from `start` until `arrived`, `cap` steps, or the rule finds no step to take."""
    steps = [Step(start)]
    while not arrived(steps[-1].point):
        if len(steps) > cap:
            return Ascent(tuple(steps), "cap")
        step = rule(steps[-1])
        if step is None:
            return Ascent(tuple(steps), "stuck")
        steps.append(step)
    return Ascent(tuple(steps), "arrived")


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
        return _halved_until_no_worse(objective, here, move)

    return rule


def _halved_until_no_worse(objective: Objective, here: Point, move: Floats) -> Step | None:
    rounding = 1e-13 * (1 + abs(here.value))
    rejected: list[Point] = []
    for halvings in range(200):
        candidate = objective(here.beta + move * 0.5**halvings)
        if candidate.value >= here.value - rounding:
            return Step(candidate, tuple(rejected))
        rejected.append(candidate)
    return None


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


def paced_ascent(objective: Objective, stride: Floats) -> Rule:
    """Move along `stride @ gradient`, as far as the last step's change of slope suggests, and never downhill.

    The length is Barzilai and Borwein's shorter one.
    """

    def rule(last: Step) -> Step | None:
        here = last.point
        step = _halved_until_no_worse(
            objective, here, stride @ here.gradient if last.moves is None else last.moves
        )
        if step is None:
            return None
        moved, change = step.point.beta - here.beta, here.gradient - step.point.gradient
        length = (moved @ change + 1e-300) / (change @ stride @ change + 1e-300)
        return replace(step, moves=stride @ step.point.gradient * max(1.0, float(length)))

    return rule


def proximal_ascent(
    objective: Objective, stepped: Callable[[Point, float], Floats], stride: Floats, rate: float, paced: bool
) -> Rule:
    """Gradient ascent under a penalty: go to `stepped(point, rate)`.

    If `paced`, it first tries the longer rate that `paced_ascent` would, and halves that while it loses ground.
    """

    def rule(last: Step) -> Step | None:
        here, length = last.point, rate if last.moves is None else float(last.moves[0])
        if np.abs(here.beta).max() > 1e100:
            return None
        rejected: list[Point] = []
        while (point := objective(stepped(here, length))).value < here.value and length > rate:
            rejected.append(point)
            length = max(rate, length / 2)
        moved, change = point.beta - here.beta, here.gradient - point.gradient
        suggested = (moved @ change + 1e-300) / (change @ stride @ change + 1e-300)
        return Step(point, tuple(rejected), np.array([max(rate, suggested)]) if paced else None)

    return rule


def search(objective: Objective, first_moves: Floats, turn: bool = True) -> Rule:
    """Try each move (a line of coefficients) both ways and keep the best curve; when none is better, reach less far.

    It sees nothing but the values of what it tries. It finds no step once they all but equal its own.
    Unless it may `turn`, the moves keep their directions: only those can follow the lasso's creases.
    """

    def rule(last: Step) -> Step | None:
        here, moves = last.point, first_moves if last.moves is None else last.moves
        negligible = 3e-11 + 1e-14 * abs(here.value)
        tried: list[Point] = []
        for _ in range(200):
            points = [objective(here.beta + move) for move in (*moves, *-moves)]
            gains = np.array([point.value - here.value for point in points]).reshape(2, -1)
            tried += sorted(points, key=lambda point: point.value)
            moves = _reshaped(moves, -gains.sum(axis=0) + negligible, turn)
            if gains.max() > negligible / 10:
                # Gaining most of what the other way loses means a long way still to go.
                straight = gains.max() > -0.6 * gains.min()
                return Step(tried[-1], tuple(tried[:-1]), moves * 2 if straight else moves)
            if gains.min() > -10 * negligible:
                return None
            moves = moves * 0.4
        return None

    return rule


def _reshaped(moves: Floats, falls: Floats, turn: bool) -> Floats:
    """Moves that suit the hill better, given how far the two tries of each fell in all.

    A move that fell more than the others is shortened, and one that fell less is lengthened. Then two of them
    are replaced by their diagonals. Repeating this lines the moves up with a ridge, which would otherwise
    have to be climbed in a zigzag.
    """
    logs = np.log(np.maximum(falls, 1e-300))
    evened = moves * np.exp((logs.mean() - logs) / 2).clip(0.25, 2)[:, None]
    if len(moves) == 1 or not turn:
        return evened
    first, second, *rest = evened
    return np.array([(first - second) / np.sqrt(2), *rest, (first + second) / np.sqrt(2)])
