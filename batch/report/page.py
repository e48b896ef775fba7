"""Makes the report: one HTML page that needs no other file and no network."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from batch.files.errors import UserError
from batch.files.outputs import FileKind, check_outputs, opens_with
from batch.files.paths import is_one_of
from batch.files.writing import save
from batch.records.escaping import printable
from batch.report.maze.section import check_section, maze_section
from batch.report.sokoban.section import sokoban_section
from batch.report.sources import MAZE_CHECK, MAZE_STATS, SOLVE_ALL, Source, open_sources
from batch.version import VERSION

PAGE = FileKind("a report page", opens_with(re.compile(rb"(?s).*puzzle-batch report</title>")))
UNKNOWN = "\N{EN DASH}"
SECTIONS = {
    "sokoban": (SOLVE_ALL, sokoban_section),
    "mazes": (MAZE_STATS, maze_section),
    "checks": (MAZE_CHECK, check_section),
}


def write_report(
    paths: Sequence[Path], output: Path, on_notice: Callable[[str], None]
) -> list[Source]:
    """Write the page for these CSV files and folders of them; say which reports are in it."""
    if output.suffix.lower() in (".csv", ".json"):
        raise UserError(f"the page would take the place of {output}; name an .html file")
    with open_sources(paths, on_notice) as sources:
        check_outputs([(output, PAGE)], partial(is_one_of, others=paths))
        page = render(sources)
    save(output, [page], on_notice)
    return sources


def render(sources: Sequence[Source]) -> str:
    sections = {}
    for name, (kind, make_section) in SECTIONS.items():
        own = [source for source in sources if source.kind is kind]
        sections[name] = make_section(own) if own else None
    environment = Environment(
        loader=PackageLoader("batch.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        number=number, duration=duration, percent=percent, printable=printable
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    template = environment.get_template("page.html")
    return template.render(sources=sources, version=VERSION, **sections)


def number(value: float | None, decimals: int = 0) -> str:
    return UNKNOWN if value is None or math.isnan(value) else f"{value:,.{decimals}f}"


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
