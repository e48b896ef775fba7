"""The look that all charts share, and their way into the page."""

import base64
import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import matplotlib.style
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

# The first seven are Okabe and Ito's, which colour-blind readers can tell apart.
COLOURS = (
    *("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222"),
    *("#7b52ab", "#8c6d31", "#8a94a0"),
)
INK, FAINT = "#4b5563", "#e5e7eb"
HALF_WIDTH, FULL_WIDTH = 5.6, 11.6  # inches; the page shows them at about 96 pixels each

STYLE = {
    "font.size": 9.5,
    "text.color": INK,
    "text.parse_math": False,  # a `$` in a solver's name is just a `$`
    "axes.axisbelow": True,
    "axes.edgecolor": "#9ca3af",
    "axes.grid": True,
    "axes.labelcolor": INK,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "grid.color": FAINT,
    "xtick.color": INK,
    "ytick.color": INK,
    "svg.hashsalt": "puzzle-batch",  # the same input gives the same page
}


@dataclass
class Chart:
    """A picture, with what the page prints round it."""

    title: str
    note: str = ""
    legend: dict[str, str] = field(default_factory=dict)  # name -> colour
    address: str = ""

    @contextmanager
    def drawing(self, size: tuple[float, float] = (HALF_WIDTH, 3.6)) -> Iterator[Figure]:
        """A figure that becomes this chart's picture when the block ends."""
        with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            figure = Figure(figsize=size, layout="constrained")
            yield figure
            svg = io.BytesIO()
            figure.savefig(svg, format="svg", dpi=160, metadata={"Date": None})
        self.address = data_address("image/svg+xml", svg.getvalue())


def data_address(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def colours_of(names: list[str]) -> dict[str, str]:
    """A colour for each of the first names; a chart leaves out those that get none."""
    return dict(zip(names, COLOURS, strict=False))


def whole_ticks(axis: Axis) -> None:
    axis.set_major_locator(MaxNLocator(nbins=6, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(FuncFormatter(lambda value, _: short_number(value)))


def log_ticks(axis: Axis) -> None:
    """Plain numbers in place of powers of ten. Call it once the data is drawn."""
    low, high = axis.get_view_interval()
    axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 100 * low else (1,), numticks=9))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(FuncFormatter(lambda value, _: short_number(value)))


def percent_ticks(axis: Axis) -> None:
    axis.set_major_locator(MaxNLocator(nbins=6, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(FuncFormatter(lambda share, _: f"{100 * share:g}%"))


def short_number(value: float) -> str:
    for size, letter in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= size:
            return f"{value / size:g}{letter}"
    return f"{value:g}"
