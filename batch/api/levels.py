"""Reading levels."""

from batch.api.arguments import Paths, as_paths, with_plain_arguments
from batch.api.running import warn
from batch.jobs.sokoban.level_job import default_paths
from batch.sokoban.formats import reading
from batch.sokoban.formats.options import ReadOptions
from batch.sokoban.level import Level


@with_plain_arguments
def read_levels(
    paths: Paths = (), *, symbols: str | None = None, field: str | None = None
) -> list[Level]:
    """The levels in files or folders, invalid ones included; by default, those of `solve-all`."""
    options = ReadOptions(symbols, field)
    return list(reading.read_levels(as_paths(paths) or default_paths(), warn, options=options))


@with_plain_arguments
def parse_levels(
    content: str | bytes | bytearray,
    collection: str = "text",
    *,
    symbols: str | None = None,
    field: str | None = None,
) -> list[Level]:
    """The levels in the content of a file; there may be none."""
    data = content if isinstance(content, str) else bytes(content)
    return reading.parse_levels(data, collection, ReadOptions(symbols, field), warn)
