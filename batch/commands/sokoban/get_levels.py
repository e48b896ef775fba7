"""`get-levels`: list the standard collections, or download some."""

from pathlib import Path
from typing import Annotated

import typer

from batch.commands.console import notice, print_table, say
from batch.commands.exits import ExitCode
from batch.commands.outputs import folder_to_write
from batch.files.writing import check_writable
from batch.sokoban.downloads import (
    Download,
    DownloadError,
    OfflineError,
    fetch,
    look_up,
    read_table,
)


def get_levels(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="NAME", help="Collections to download.", show_default=False),
    ] = None,
    output: Annotated[Path, folder_to_write("The folder to save them in.")] = Path("downloads"),
) -> None:
    """Download standard level collections, or list them."""
    if not names:
        rows = [(row.name, row.levels, row.author, row.terms) for row in read_table()]
        print_table(("name", "levels", "author", "terms"), rows)
        say("\nTo download some: get-levels NAME...")
        return
    downloads = look_up(names)
    check_writable(downloads[0].path_in(output))
    if not _save_all(downloads, output):
        raise typer.Exit(ExitCode.FAULTS)


def _save_all(downloads: list[Download], folder: Path) -> bool:
    all_saved = True
    for done, download in enumerate(downloads, 1):
        try:
            _save(download, folder)
        except DownloadError as error:
            notice(f"error: {download.name}: {error}")
            all_saved = False
            # Each of the rest would wait out the same timeout.
            if isinstance(error, OfflineError) and (rest := downloads[done:]):
                notice(f"Not tried: {', '.join(other.name for other in rest)}")
                break
    return all_saved


def _save(download: Download, folder: Path) -> None:
    from tqdm import tqdm

    is_there = download.is_saved_in(folder)
    if not is_there:
        with tqdm(desc=download.name, unit="B", unit_scale=True, leave=False) as bar:
            fetch(download, folder, bar.update)
    credit = f"{download.levels} levels by {download.author} ({download.terms})"
    say(f"{'Already have' if is_there else 'Saved'} {download.path_in(folder)}: {credit}")
