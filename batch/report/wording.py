"""Numbers as the page writes them. Each function is a filter in the templates."""

import math

UNKNOWN = "\N{EN DASH}"


def number(value: float | None, decimals: int = 0) -> str:
    return UNKNOWN if value is None or math.isnan(value) else f"{value:,.{decimals}f}"


def counted(count: float, noun: str, plural: str = "") -> str:
    return f"{number(count)} {noun if count == 1 else plural or noun + 's'}"


def duration(seconds: float) -> str:
    if math.isnan(seconds):
        return UNKNOWN
    for size, unit, up_to in ((1e-3, "ms", 0.9995), (1, "s", 600), (60, "min", 7200)):
        if seconds < up_to:
            return f"{seconds / size:.3g}\N{NO-BREAK SPACE}{unit}"
    return f"{seconds / 3600:,.1f}\N{NO-BREAK SPACE}h"


def percent(share: float | None) -> str:
    """To three digits, but never rounded to all or to none."""
    if share is None or math.isnan(share):
        return UNKNOWN
    if 0.999 < share < 1:
        return ">99.9%"
    return f"{100 * share:.3g}%" if share == 0 or share >= 1e-6 else "<0.0001%"
