"""Search for a hint on the pool, where it cannot hold up the screen and is easy to stop."""

import asyncio
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

from batch.records.status import Status
from batch.runner.job import Failure, Progress, RunStoppedError
from batch.runner.pool.pool import TICK_SECONDS, HardLimits, Pool
from batch.runner.task_queue import QueuedTask
from batch.sokoban.labels.fatal_move import Solvability, prove_solvability
from batch.sokoban.labels.prover import Prover
from batch.sokoban.rules import Replay
from batch.sokoban.solving import Limits, Outcome, solve


class SearchResult(NamedTuple):
    outcome: Outcome
    solvability: Solvability | None = None  # of the moves so far, once they are proved to lose


@dataclass(frozen=True)
class Searcher:
    solver: str
    limits: Limits

    async def search(self, played: Replay, on_progress: Callable[[int], None]) -> SearchResult:
        """Cancelling the task that awaits this kills the worker."""
        limits = HardLimits.past(self.limits.seconds, self.limits.memory_mb)
        try:
            with closing(Pool(self._solve, limits, size=1)) as pool:
                steps = pool.run([QueuedTask(0, played)], wait_seconds=0)
                while not (finished := next(steps)):
                    on_progress(pool.progress)
                    await asyncio.sleep(TICK_SECONDS)
        except (OSError, RunStoppedError) as error:
            return SearchResult(
                Outcome(Status.ERROR, detail=f"its process could not start: {error}")
            )
        result: list[SearchResult] | Failure = finished[0].result
        if isinstance(result, Failure):
            return SearchResult(Outcome(result.status, detail=result.detail))
        return result[0]

    def _solve(self, played: Replay, progress: Progress) -> list[SearchResult]:
        prover = Prover(self.limits, progress)  # made first, as it gets only the time left over
        outcome = solve(played.end.to_rows(), self.solver, self.limits, progress)
        if outcome.status is not Status.UNSOLVABLE:
            return [SearchResult(outcome)]
        return [SearchResult(outcome, prove_solvability(played, prover))]
