"""Search for a hint on the pool, where it cannot hold up the screen and is easy to stop."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass

from batch.records.status import Status
from batch.runner.job import Failure, Progress, RunStoppedError
from batch.runner.pool.pool import TICK_SECONDS, HardLimits, Pool
from batch.runner.task_queue import QueuedTask
from batch.sokoban.solving import Limits, Outcome, solve


@dataclass(frozen=True)
class Searcher:
    solver: str
    limits: Limits

    async def search(self, rows: Sequence[str], on_progress: Callable[[int], None]) -> Outcome:
        """Cancelling the task that awaits this kills the worker."""
        limits = HardLimits.past(self.limits.seconds, self.limits.memory_mb)
        try:
            with closing(Pool(self._solve, limits, size=1)) as pool:
                steps = pool.run([QueuedTask(0, rows)], wait_seconds=0)
                while not (finished := next(steps)):
                    on_progress(pool.progress)
                    await asyncio.sleep(TICK_SECONDS)
        except (OSError, RunStoppedError) as error:
            return Outcome(Status.ERROR, detail=f"its process could not start: {error}")
        result: list[Outcome] | Failure = finished[0].result
        if isinstance(result, Failure):
            return Outcome(result.status, detail=result.detail)
        return result[0]

    def _solve(self, rows: Sequence[str], progress: Progress) -> list[Outcome]:
        return [solve(rows, self.solver, self.limits, progress)]
