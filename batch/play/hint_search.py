"""Search for a hint in another process, where it cannot hold up the screen and is easy to stop."""

import asyncio
import json
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from subprocess import DEVNULL, PIPE

from batch.installation.paths import ROOT
from batch.records.status import Status
from batch.sokoban.solving import Limits, Outcome

_GRACE_SECONDS = 5  # for the worker to start, and to stop by itself at its limit
_LONGEST_LINE = 1 << 30  # backtracking's solutions can run to millions of moves


@dataclass(frozen=True)
class Searcher:
    solver: str
    limits: Limits

    async def search(self, rows: Sequence[str], on_progress: Callable[[int], None]) -> Outcome:
        """Cancelling the task that awaits this kills the worker."""
        try:
            worker = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "batch.play.search_worker"),
                stdin=PIPE,
                stdout=PIPE,
                stderr=DEVNULL,
                cwd=ROOT,
                limit=_LONGEST_LINE,
            )
        except OSError as error:
            return Outcome(Status.ERROR, detail=f"its process could not start: {error}")
        assert worker.stdin
        assert worker.stdout
        try:
            worker.stdin.write(json.dumps({"rows": rows, **asdict(self)}).encode())
            worker.stdin.close()
            async with asyncio.timeout(self.limits.seconds + _GRACE_SECONDS):
                return await _listen(worker.stdout, on_progress)
        except TimeoutError:
            return Outcome(Status.TIMEOUT)
        finally:
            with suppress(ProcessLookupError):
                worker.kill()
            await worker.wait()


async def _listen(lines: asyncio.StreamReader, on_progress: Callable[[int], None]) -> Outcome:
    while (line := await lines.readline()).endswith(b"\n"):
        message = json.loads(line)
        if isinstance(message, int):
            on_progress(message)
        else:
            return Outcome(**{**message, "status": Status(message["status"])})
    return Outcome(Status.ERROR, detail="its process ended without an answer")
