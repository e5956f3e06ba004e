"""Numbers as people read them."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import count

import numpy as np

# Past this many decimals, a difference is the computer's rounding.
MOST_DECIMALS = 9

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, digits: int = 3) -> str:
    """`digits` significant digits, keeping every digit before the point: 0.000199, 47.9, 12,346, 1.2 × 10⁻⁹."""
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else "∞" if value > 0 else "−∞"
    if value == 0:
        return "0"
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    power = int(exponent)
    if -7 <= power < 13:
        return fixed(value, max(0, digits - 1 - power))
    return f"{mantissa} × 10{raised(power)}".replace("-", "−")


def fixed(value: float, decimals: int) -> str:
    """A set number of decimals. Four digits go ungrouped, since they may be a year."""
    if math.isnan(value):
        return "undefined"
    return f"{value:z{',' if abs(value) >= 10_000 else ''}.{decimals}f}".replace("-", "−")


def is_plain(value: float) -> bool:
    """Whether it reads better without a power of ten."""
    return value == 0 or 1e-7 <= abs(value) < 1e13


def in_full(value: float, decimals: int = 0) -> str:
    """Every digit that it takes to name this float, and at least `decimals` where there is no power of ten."""
    mantissa, _, exponent = repr(float(value)).partition("e")
    units, _, fraction = mantissa.partition(".")
    if is_plain(value):
        return fixed(value, max(min(decimals, 20), len(fraction.rstrip("0")) - int(exponent or 0)))
    return number(value, len((units + fraction).strip("-0")))


def raised(power: int) -> str:
    return str(power).translate(_RAISED)


def decimals_for(span: float) -> int:
    """How many decimals place a value to about a thousandth of `span`."""
    return max(0, 2 - math.floor(math.log10(span))) if span > 0 else 2


def side(value: float, mark: float) -> int:
    """-1 below `mark`, 1 above it, and 0 where they differ only by a float's rounding."""
    return 0 if math.isclose(value, mark, rel_tol=1e-13) else 1 if value > mark else -1


def decimals_beside(value: float, mark: float, decimals: int) -> int:
    """`decimals`, or as many more as leave the rounded value on its own side of `mark`."""
    return next(more for more in count(decimals) if side(round(value, more), mark) == side(value, mark))


def probability(p: float) -> str:
    """Two decimals, or as many more as keep it from reading as 0 or 1."""
    nearest = min(p, 1 - p)
    if nearest >= 0.005 or nearest <= 0:
        return f"{p:.2f}"
    return number(p, 1) if p < 0.5 else f"{p:.{min(16, -math.floor(math.log10(nearest)))}f}"


def percent(share: float, mark: float | None = None) -> str:
    """One decimal, or as many more as keep it from reading as 0% or 100%, or on the wrong side of `mark`."""
    nearest = 100 * min(share, 1 - share)
    if nearest < 1e-10:
        return f"{100 * share:z.0f}%"
    decimals = max(1, 1 - math.floor(math.log10(nearest)))
    if mark is not None:
        decimals = decimals_beside(100 * share, 100 * mark, decimals)
    return f"{100 * share:.{decimals}f}%"


def chance(p: float) -> str:
    """A predicted probability as a percentage. Unlike a counted share, it is never 0% or 100%."""
    return percent(p) if 1e-5 <= p <= 1 - 1e-5 else "under 0.001%" if p < 0.5 else "over 99.999%"


def cutoff_text(cutoff: float, decimals: int = 2) -> str:
    """A cutoff in full, since a rounded one could flag other cases, and in a form that can be typed back."""
    return in_full(cutoff, decimals) if is_plain(cutoff) else repr(float(cutoff))


def probability_beside(p: float, cutoff: float) -> str:
    """A probability to about four decimals, or as many more as show which side of `cutoff` it is on."""
    nearest = min(p, 1 - p)
    least = max(4, -math.floor(math.log10(nearest))) if nearest > 0 else 4
    written = (round(p, decimals) for decimals in count(least))
    shown = next(one for one in written if (one >= cutoff) == (p >= cutoff))
    return in_full(shown, 4)


def chance_beside(p: float, cutoff: float) -> str:
    """`chance`, unless that would leave in doubt which side of `cutoff` it is on."""
    if (p < 1e-5 and cutoff >= 1e-5) or (p > 1 - 1e-5 and cutoff <= 1 - 1e-5) or p in (0, 1):
        return chance(p)
    return percent(p, cutoff) if 1e-9 < p < 1 - 1e-9 else probability_beside(p, cutoff)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def quoted(text: object) -> str:
    """A user's text on one line, cut short if long, in quotation marks."""
    return f"“{shortened(' '.join(str(text).split()), 60)}”"


def listed(items: Sequence[object] | np.ndarray, *, quote: bool = True, most: int | None = 5) -> str:
    """“a”, “b” and “c”; past `most`, the rest are counted."""
    words = [quoted(item) if quote else str(item) for item in items[:most]]
    if len(items) > len(words):
        words.append(f"{len(items) - len(words):,} more")
    return "".join(words) if len(words) < 2 else f"{', '.join(words[:-1])} and {words[-1]}"


def name_words(name: object) -> str:
    """PassengerId and passenger_id both become "passenger id"."""
    return re.sub(r"[_.\s]+", " ", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))).strip().lower()


def rows_named(numbers: Sequence[int] | np.ndarray) -> str:
    return f"{'row' if len(numbers) == 1 else 'rows'} {listed(numbers, quote=False)}"


def count_text(count: float) -> str:
    return f"{count:,}"


def whole_percent(share: float) -> str:
    return f"{share:.0%}"


def percentage_points(share: float) -> str:
    """A signed change in probability."""
    size = fixed(100 * share, 1) if abs(share) >= 0.01 else number(100 * share, 2)
    return f"+{size}" if share > 0 else size


def shift_text(standard_errors: float) -> str:
    return fixed(standard_errors, 2) if 0.1 <= standard_errors < 10 else number(standard_errors, 2)


def as_written(value: float, digits: int) -> float:
    """The value that `number` shows."""
    return float(f"{value:.{max(digits, len(str(int(abs(value)))))}g}")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def p_text(p: float) -> str:
    """Three decimals, or as many more as show its side of 0.05, which is what a 95% interval shows."""
    return "< 0.001" if p < 0.001 else fixed(p, decimals_beside(p, 0.05, 3))


def p_phrase(p: float) -> str:
    return f"p {p_text(p)}" if p < 0.001 else f"p = {p_text(p)}"


def odds_ratio_text(log_ratio: float, digits: int = 3) -> str:
    """An odds ratio from its logarithm, with the digits that keep it from reading as 1 when it is not."""
    if abs(log_ratio) > 690:
        return f"10{raised(round(log_ratio / math.log(10)))}"
    if 1e-9 < abs(log_ratio) < 0.1:
        return f"{math.exp(log_ratio):.{digits - 2 - math.floor(math.log10(abs(log_ratio)))}f}"
    return number(math.exp(log_ratio), digits)


def amount(value: float) -> str:
    """A value of a predictor, without trailing zeros."""
    digits, times, power = number(value, 7).partition(" ×")
    return (digits.rstrip("0").rstrip(".") if "." in digits else digits) + times + power


def with_unit(value: str, unit: str) -> str:
    """ "5 years", "1 year", "5%"."""
    if value == "1" and re.fullmatch(r"[a-z]{2,}[^isu]s", unit):
        unit = re.sub(r"(?<=ch|sh)es$|s$", "", unit)
    return value + " " * (unit[:1] not in "%°") + unit


def ratio_text(value: float) -> str:
    """Three decimals, or more where it would read as a perfect 1 or, being positive, as 0."""
    if abs(value) >= 1 or 1e-9 < value < 0.0005:
        return number(value)
    return fixed(value, decimals_beside(value, 1, 3))


def beside(value: float, *marks: float) -> str:
    """Two decimals, or as many more as show on which side of each mark the value lies: −0.003, not 0.00."""
    value = round(value, MOST_DECIMALS)
    return fixed(value, max(decimals_beside(value, mark, 2) for mark in marks))


def apart(values: Sequence[float], least: int) -> list[str]:
    """`least` decimals, or as many more as tell the values from each other and from 0."""

    def kinds(decimals: int) -> int:
        return len({round(value, decimals) for value in (0, *values)})

    decimals = next(n for n in count(least) if kinds(n) >= kinds(MOST_DECIMALS))
    return [fixed(value, decimals) for value in values]


def typed_percent(share: float) -> str:
    """A share with every digit that the user gave it."""
    return f"{100 * share:.10g}%"


def typed_amount(value: float) -> str:
    return f"{value:,.13g}"


def likelihood_text(log_likelihood: float) -> str:
    """Three digits, or more to keep it from 1. It is 0 only where a computer would store 0."""
    stored = math.exp(round(log_likelihood, 12))  # so that the order of a sum cannot tip the last digit
    if 0 < stored < 1e-300:  # the least floats have lost their digits
        digits, power = f"{Decimal(log_likelihood).exp():.2e}".split("e")
        return f"{digits} × 10{raised(int(power))}"
    return beside(stored, 1) if stored > 0.999 else number(stored)


def short_decimal(value: float) -> str:
    """In full where that is short, and otherwise to three decimals, whose last may be a 0."""
    return fixed(value, next((n for n in range(5) if round(value, n) == value), 3))


def product_text(log: float) -> str:
    """A product of probabilities from its logarithm, however small it is."""
    return number(math.exp(log)) if log > -700 else f"exp({fixed(log, 1)})"
