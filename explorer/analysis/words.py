"""Numbers as people read them."""

import math

SCORE = "Score: all predictors combined, in log-odds"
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
    return f"{value:z{',' if abs(value) >= 10_000 else ''}.{decimals}f}".replace("-", "−")


def raised(power: int) -> str:
    return str(power).translate(_RAISED)


def decimals_for(span: float) -> int:
    """How many decimals place a value to about a thousandth of `span`."""
    return max(0, 2 - math.floor(math.log10(span))) if span > 0 else 2


def probability(p: float) -> str:
    """Two decimals, or as many more as keep it from reading as 0 or 1."""
    nearest = min(p, 1 - p)
    if nearest >= 0.005 or nearest <= 0:
        return f"{p:.2f}"
    return number(p, 1) if p < 0.5 else f"{p:.{min(16, -math.floor(math.log10(nearest)))}f}"


def percent(share: float) -> str:
    """One decimal, or as many more as keep it from reading as 0% or 100%."""
    nearest = 100 * min(share, 1 - share)
    if nearest < 1e-10:
        return f"{100 * share:z.0f}%"
    return f"{100 * share:.{max(1, 1 - math.floor(math.log10(nearest)))}f}%"


def chance(p: float) -> str:
    """A predicted probability as a percentage. Unlike a counted share, it is never 0% or 100%."""
    return percent(p) if 1e-5 <= p <= 1 - 1e-5 else "under 0.001%" if p < 0.5 else "over 99.999%"


def cutoff_text(cutoff: float) -> str:
    """A cutoff in full where it is short, and otherwise to five significant digits (counted from 1 near 1)."""
    if 0 < cutoff < 1e-7:
        return f"{cutoff:.5g}"
    nearest = min(cutoff, 1 - cutoff)
    decimals = min(16, 4 - math.floor(math.log10(nearest))) if nearest > 0 else 2
    return f"{cutoff:.{decimals}f}".rstrip("0").ljust(4, "0")
