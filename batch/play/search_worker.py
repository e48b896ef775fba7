"""The process that searches for a hint: one JSON request in, counts and then an outcome out."""

import json
import sys
import time
from dataclasses import asdict

from batch.sokoban.solving import Limits, solve

_SECONDS_BETWEEN_COUNTS = 0.1


def main() -> None:
    request = json.load(sys.stdin)
    next_count = 0.0

    def report(visited_states: int) -> None:
        nonlocal next_count
        if time.monotonic() >= next_count:
            next_count = time.monotonic() + _SECONDS_BETWEEN_COUNTS
            # If the game has died, this write fails and so ends the search.
            print(visited_states, flush=True)

    outcome = solve(request["rows"], request["solver"], Limits(**request["limits"]), report)
    print(json.dumps(asdict(outcome)), flush=True)


if __name__ == "__main__":
    main()
