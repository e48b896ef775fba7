"""The shape of every search over pushes: it can be run a little at a time."""

from mypy_extensions import i64


class Search:
    def run(self, work: i64) -> None:
        """Go on until about this much more work is spent, or the search is finished."""
        raise NotImplementedError

    def is_finished(self) -> bool:
        raise NotImplementedError

    def size_in_bytes(self) -> i64:
        raise NotImplementedError

    def shed(self) -> bool:
        """Give up some tables, because memory is short. False if it can spare none."""
        return False
