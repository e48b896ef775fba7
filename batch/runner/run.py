"""Runs a job from its tasks to its saved report: the one way in for commands and the API.

tasks -> earlier rows, or the pool or a cluster -> journal and row store -> report
"""

import errno
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any, Generic

from batch.files.errors import UserError, describe_os_error
from batch.files.writing import check_writable, save
from batch.records.run_record import FORMAT_VERSION, RunRecord, write_record
from batch.records.table import Row
from batch.runner.checkpoint.journal import Journal
from batch.runner.checkpoint.lock import locked
from batch.runner.checkpoint.resume import added_columns, copy_as_backup, earlier_lines
from batch.runner.checkpoint.row_store import RowStore
from batch.runner.job import Failure, Job, RunStoppedError
from batch.runner.machine import default_workers, describe_machine
from batch.runner.pool.pool import HardLimits, Pool
from batch.runner.task_queue import Finished, QueuedTask
from batch.version import VERSION

if TYPE_CHECKING:
    from batch.runner.cluster.client import Cluster

LOST_TASKS_NAMED = 5


@dataclass(frozen=True)
class RunOptions:
    """Where and how a job runs. None of this changes its rows."""

    output: Path
    workers: int | None = None
    resume: bool = False
    scheduler: str | None = None


@dataclass
class RunResult:
    report: Path
    rows: int = 0
    reused: int = 0  # rows that came from an earlier run
    lost: int = 0  # tasks that failed and left no row
    seconds: float = 0.0


def run(
    job: Job[Any, Row],
    options: RunOptions,
    on_progress: Callable[[int], None] | None = None,
    on_notice: Callable[[str], None] | None = None,
) -> RunResult:
    """Run the job. `on_progress` is told the number of rows so far, several times a second."""
    output = options.output
    check_writable(output)
    notify = on_notice or (lambda _: None)
    try:
        with locked(output), ExitStack() as stack:
            executor, workers = _executor(job, options, notify)
            stack.callback(executor.close)
            journal = stack.enter_context(closing(Journal(output)))
            row_store = stack.enter_context(closing(RowStore(output)))
            current = _Run(job, journal, row_store, RunResult(output), notify)
            record = _new_record(job, options, workers)
            current.begin(record, resume=options.resume)
            for finished in executor.run(current.tasks_to_run()):
                current.store(finished)
                if on_progress:
                    on_progress(current.result.rows)
            executor.close()
            return current.finish(record)
    except sqlite3.OperationalError as error:
        folder = output.absolute().parent
        raise RunStoppedError(f"cannot write in {folder}: {error}; is the disk full?") from error
    except OSError as error:
        raise RunStoppedError(_describe(error)) from error


def _describe(error: OSError) -> str:
    out_of_room = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return ("cannot write " if out_of_room else "") + describe_os_error(error)


def _executor(
    job: Job[Any, Any], options: RunOptions, notify: Callable[[str], None]
) -> "tuple[Pool | Cluster, int | None]":
    """What will run the tasks, and its number of workers, if that is fixed."""
    limits, workers = HardLimits.past(job.seconds, job.memory_mb), options.workers
    if workers is not None and workers < 1:
        raise UserError(f"--workers must be at least 1, not {workers}")
    if options.scheduler is None:
        workers = workers or default_workers(job.memory_mb)
        return Pool(job.work, limits, workers), workers
    try:
        from batch.runner.cluster.client import Cluster
    except ImportError as error:
        raise UserError(
            f"--scheduler needs the cluster extra ({error}): pip install 'puzzle-batch[cluster]', "
            "or in a checkout, pip install -e '.[cluster]'"
        ) from error
    return Cluster(options.scheduler, job.work, limits, job.core, workers, notify), workers


def _new_record(job: Job[Any, Any], options: RunOptions, workers: int | None) -> RunRecord:
    how = {"workers": workers, "resume": options.resume, "scheduler": options.scheduler}
    return RunRecord(
        format_version=FORMAT_VERSION,
        version=VERSION,
        command=job.command,
        options={**job.inputs, **job.settings, **how},
        machine=describe_machine(),
        # A cluster's workers are refused unless they are compiled.
        compiled=bool(job.core and (options.scheduler or job.core.is_compiled())),
        started=datetime.now(UTC).isoformat(timespec="seconds"),
    )


class _Run(Generic[Row]):
    """The bookkeeping of one run: where each row goes."""

    def __init__(
        self,
        job: Job[Any, Row],
        journal: Journal,
        row_store: RowStore,
        result: RunResult,
        notify: Callable[[str], None],
    ) -> None:
        self.result = result
        self._job = job
        self._journal = journal
        self._row_store = row_store
        self._notify = notify
        self._resuming = False
        self._started = monotonic()

    def begin(self, record: RunRecord, *, resume: bool) -> None:
        job, journal = self._job, self._journal
        interrupted = journal.path.exists()
        source = journal.path if interrupted else self.result.report
        if resume and source.exists():
            self._row_store.add_earlier(earlier_lines(job, source, interrupted=interrupted))
            self._resuming = True
            if added := added_columns(job, source):
                backup = copy_as_backup(source, self.result.report)
                self._notify(f"The columns that you added ({', '.join(added)}) stay in {backup}.")
        elif resume:
            self._notify(f"There is nothing to resume at {source}, so the run starts afresh.")
        elif journal.has_rows():
            backup = journal.keep_as_backup()
            self._notify(f"Starting afresh. The rows of an interrupted run are kept in {backup}.")
        journal.begin(record, chain([job.table.header], self._row_store.earlier_lines()))

    def tasks_to_run(self) -> Iterator[QueuedTask | None]:
        """Each task that has to run, and None for each that earlier rows answer."""
        for place, task in enumerate(self._job.tasks()):
            rows = self._job.reuse(task, self._earlier_row) if self._resuming else None
            if rows is None:
                yield QueuedTask(place, task)
            else:
                self._row_store.add([(place, self._add_to_totals(rows))])
                self.result.reused += len(rows)
                yield None

    def store(self, finished: list[Finished]) -> None:
        entries = [
            (queued.place, self._add_to_totals(self._rows_of(queued, result)))
            for queued, result in finished
        ]
        self._journal.append("".join(lines for _, lines in entries))
        self._row_store.add(entries)

    def finish(self, record: RunRecord) -> RunResult:
        result, wanted = self.result, self.result.report
        result.report = save(wanted, chain([self._job.table.header], self._row_store.in_order()))
        if result.report != wanted:
            self._notify(
                f"{wanted} cannot be replaced (is it open in another program?), "
                f"so the new report is {result.report}."
            )
        result.seconds = round(monotonic() - self._started, 3)
        write_record(result.report, {**record, "seconds": result.seconds, "rows": result.rows})
        self._job.finish(result.report)
        if unused := self._row_store.count_unclaimed():
            backup = self._journal.keep_as_backup()
            self._notify(
                f"Earlier rows that match nothing in this run ({unused}) stay in {backup}."
            )
        self._journal.remove()
        return result

    def _earlier_row(self, key: str) -> Row | None:
        line = self._row_store.claim(key)
        return None if line is None else self._job.table.decode(line)

    def _rows_of(self, queued: QueuedTask, result: list[Row] | Failure) -> list[Row]:
        if not isinstance(result, Failure):
            return result
        rows = self._job.failed(queued.task, result)
        if not rows:
            self.result.lost += 1
            if self.result.lost <= LOST_TASKS_NAMED:
                self._notify(f"Task {queued.place + 1} gave no rows: {result.detail}.")
        return rows

    def _add_to_totals(self, rows: list[Row]) -> str:
        """Count rows as part of the report, and give their lines."""
        self.result.rows += len(rows)
        self._job.observe(rows)
        return self._job.table.encode(rows)
