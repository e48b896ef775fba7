"""The standard collections that may be passed on, and fetching them. Only their table ships."""

import hashlib
import io
import logging
import tomllib
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from batch.files.errors import UserError, describe_os_error

TABLE = Path(__file__).with_name("downloads.toml")
TIMEOUT_SECONDS = 20
MAX_BYTES = 16 << 20  # over a hundred times the largest collection


class DownloadError(Exception):
    """A collection was not saved. The message says why."""


class OfflineError(DownloadError):
    """The server could not be reached at all."""


class Download(NamedTuple):
    """A row of the table."""

    name: str
    author: str
    terms: str
    levels: int
    sha256: str
    url: str

    def path_in(self, folder: Path) -> Path:
        return folder / f"{self.name}.txt"

    def is_saved_in(self, folder: Path) -> bool:
        path = self.path_in(folder)
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def read_table() -> list[Download]:
    return [
        Download(
            name=collection["name"],
            author=source["author"],
            terms=source["terms"],
            levels=collection["levels"],
            sha256=collection["sha256"],
            url=source["address"] + collection["file"],
        )
        for source in tomllib.loads(TABLE.read_text(encoding="utf-8"))["source"]
        for collection in source["collections"]
    ]


def look_up(names: Sequence[str]) -> list[Download]:
    """The collections with these names, in any case. Raises `UserError` for an unknown one."""
    known = {download.name: download for download in read_table()}
    wanted = dict.fromkeys(name.lower() for name in names)
    for name in wanted:
        if name not in known:
            close = get_close_matches(name, known, n=1)
            hint = f"did you mean {close[0]}?" if close else "run get-levels alone for the list"
            raise UserError(f"no collection is called {name!r}; {hint}")
    return [known[name] for name in wanted]


def fetch(download: Download, folder: Path, on_bytes: Callable[[int], object]) -> Path:
    """Save a collection in `folder`, whole and with the right hash, or leave nothing there."""
    import pooch
    import requests

    path = download.path_in(folder)
    if path.exists() and not download.is_saved_in(folder):
        raise DownloadError(f"{path} is there already with other content; move or delete it")
    pooch.get_logger().setLevel(logging.WARNING)
    downloader = partial(_transfer, on_bytes)
    try:
        pooch.retrieve(download.url, download.sha256, path.name, folder, downloader=downloader)
    except requests.HTTPError as error:
        raise DownloadError(f"the server answered {error}") from error
    except (requests.ConnectionError, requests.Timeout) as error:
        cause = _first_cause(error)
        raise OfflineError(f"cannot reach {download.url} ({cause}); are you offline?") from error
    except requests.RequestException as error:
        raise DownloadError(f"the download broke off: {_first_cause(error)}") from error
    except ValueError as error:
        raise DownloadError(f"{download.url} has the wrong SHA-256; nothing was saved") from error
    except OSError as error:
        raise DownloadError(describe_os_error(error)) from error
    return path


def _transfer(on_bytes: Callable[[int], object], url: str, draft: str, cache: object) -> None:
    """A downloader in pooch's sense: pooch then checks the draft, and renames or removes it."""
    import pooch

    # Made anew, because a temporary file is readable by its owner alone.
    Path(draft).unlink()
    with _MeteredFile(draft, on_bytes) as file:
        pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS)(url, file, cache)


class _MeteredFile(io.BufferedWriter):
    """Reports what is written to it, and ends a download that would never end."""

    def __init__(self, path: str, on_bytes: Callable[[int], object]) -> None:
        super().__init__(io.FileIO(path, "x"))
        self._on_bytes = on_bytes

    def write(self, chunk: Any, /) -> int:
        if self.tell() + len(chunk) > MAX_BYTES:
            raise DownloadError(f"the server sent over {MAX_BYTES >> 20} MB; nothing was saved")
        self._on_bytes(len(chunk))
        return super().write(chunk)


def _first_cause(error: BaseException) -> str:
    """The system's own words, from under the layers that `requests` wraps them in."""
    while inner := error.__cause__ or error.__context__:
        error = inner
    return getattr(error, "strerror", None) or str(error)
