"""Finds the levels that repeat an earlier one, and counts them by the paths that were given."""

from collections import Counter

from batch.records.level_row import LevelRow


class Repeats:
    def __init__(self) -> None:
        self.levels: Counter[str] = Counter()
        self.within: Counter[str] = Counter()  # that are earlier in the same path
        self.leaked: Counter[str] = Counter()  # that are in an earlier path
        self.between: Counter[tuple[str, str]] = Counter()  # by their path, then the earlier one
        self.total = 0
        # For each shape, its first collection and level, and the paths that have it.
        self._seen: dict[str, tuple[str, int, tuple[str, ...]]] = {}

    def mark(self, row: LevelRow, path: str) -> LevelRow:
        """Count the next level, and name in its row the first that it repeats."""
        self.levels[path] += 1
        if not row.shape_id:
            return row
        collection, level, paths = self._seen.get(row.shape_id, (row.collection, row.level, ()))
        others = tuple(other for other in paths if other != path)
        self._seen[row.shape_id] = (collection, level, (*others, path))
        if not paths:
            return row
        self.total += 1
        self.within[path] += path in paths
        self.leaked[path] += bool(others)
        self.between.update((path, other) for other in others)
        return row._replace(repeats_collection=collection, repeats_level=level)
