"""The bookkeeping of one run: where each row comes from, and the files that it goes to.

tasks -> earlier rows, or the pool or a cluster -> journal and row store -> report and exports
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from time import monotonic
from typing import Any, Generic

from batch.files.writing import save
from batch.records.run_record import RunRecord, write_record
from batch.records.table import Row
from batch.runner.checkpoint import old_report
from batch.runner.checkpoint.journal import Journal
from batch.runner.checkpoint.resume import EarlierRun
from batch.runner.checkpoint.row_store import RowStore
from batch.runner.job import Failure, Job, RunStoppedError, TaskRows
from batch.runner.task_queue import Finished, QueuedTask

LOST_TASKS_NAMED = 5


@dataclass
class RunResult:
    report: Path
    rows: int = 0
    reused: int = 0  # rows that came from an earlier run
    lost: int = 0  # tasks that failed and left no row
    seconds: float = 0.0
    exports: list[Path] = field(default_factory=list)  # where each was saved


class Recorder(Generic[Row]):
    def __init__(
        self,
        job: Job[Any, Row],
        output: Path,
        journal: Journal,
        row_store: RowStore,
        notify: Callable[[str], None],
    ) -> None:
        self.result = RunResult(output)
        self._job = job
        self._output = output
        self._journal = journal
        self._row_store = row_store
        self._notify = notify
        self._resumed: Path | None = None
        self._resumed_mtime = 0
        self._resumed_seconds: float | None = 0.0
        self._started = monotonic()

    def begin(self, record: RunRecord, *, resume: bool) -> None:
        journal, store, header = self._journal, self._row_store, self._job.table.header
        interrupted = journal.is_interrupted()
        source = journal.path if interrupted else self._output
        if resume and source.exists() and source.stat().st_size:
            self._resume(source, interrupted=interrupted)
        elif resume:
            self._notify(f"There is nothing to resume at {source}, so the run starts afresh.")
        elif interrupted and journal.has_more_than(header):
            backup = journal.back_up()
            self._notify(f"Starting afresh. The rows of an interrupted run are kept in {backup}.")
        try:
            if self._resumed != journal.path:
                journal.remove()
            journal.begin(record, chain([header], store.in_order(), store.earlier_lines()))
        except PermissionError as error:
            raise RunStoppedError(
                f"cannot replace {journal.path}; close the program that has it open"
            ) from error

    def tasks_to_run(self) -> Iterator[QueuedTask | None]:
        """Each task that has to run, and None for each that earlier rows answer."""
        for place, task in enumerate(self._job.tasks()):
            is_answered = self._resumed and (self._row_store.has(place) or self._reuse(place, task))
            yield None if is_answered else QueuedTask(place, task)

    def store(self, finished: list[Finished]) -> None:
        self._keep(
            TaskRows(queued.place, self._rows_of(queued, result), is_reused=False)
            for queued, result in finished
        )

    def finish(self, record: RunRecord) -> RunResult:
        result = self.result
        result.seconds = round(monotonic() - self._started, 3)
        record = {**record, "seconds": result.seconds, "rows": result.rows}
        record["resumed_seconds"] = self._resumed_seconds
        self._save_report(record)
        for export in self._job.exports(result.report):
            quick = export.is_summary or old_report.is_quick(record)
            pieces = export.text(result.report)
            result.exports.append(save(export.path, pieces, self._notify, quick=quick))
        self._job.finish(result.report)
        self._remove_journal(record)
        return result

    def _resume(self, source: Path, *, interrupted: bool) -> None:
        self._resumed_mtime = source.stat().st_mtime_ns
        earlier = EarlierRun(self._job, source, interrupted=interrupted)
        earlier.load(self._row_store)
        self.result.rows = self.result.reused = earlier.adopted_rows
        if additions := earlier.additions():
            backup = old_report.back_up_with_record(source, self._output)
            self._notify(f"What you added ({', '.join(additions)}) stays in {backup}.")
        record = old_report.finished_record(source)
        seconds = old_report.total_seconds(record) if record else math.inf
        self._resumed, self._resumed_seconds = source, seconds if seconds < math.inf else None

    def _reuse(self, place: int, task: Any) -> bool:
        rows = self._job.reuse(task, self._earlier_row)
        if rows is not None:
            self._keep([TaskRows(place, rows, is_reused=True)])
        return rows is not None

    def _keep(self, answers: Iterable[TaskRows]) -> None:
        entries, fresh = [], []
        for place, rows, is_reused in self._job.accept(answers):
            self._job.observe(rows)
            self.result.rows += len(rows)
            lines = self._job.table.encode(rows)
            entries.append((place, lines))
            if is_reused:
                self.result.reused += len(rows)
            else:
                fresh.append(lines)
        self._journal.append("".join(fresh))
        self._row_store.add(entries)

    def _save_report(self, record: RunRecord) -> None:
        output = self._output
        is_carried_over = self._resumed == output and not self._changed_since_resumed()
        if not is_carried_over and old_report.is_worth_keeping(output, record):
            backup = old_report.back_up_with_record(output, output)
            self._notify(f"The earlier {output.name} is kept as {backup}.")
        lines = chain([self._job.table.header], self._row_store.in_order())
        report = self.result.report = save(output, lines, self._notify, quick=False, keep_old=False)
        write_record(report, {**record, "bytes": report.stat().st_size})

    def _changed_since_resumed(self) -> bool:
        return self._output.exists() and self._output.stat().st_mtime_ns != self._resumed_mtime

    def _remove_journal(self, record: RunRecord) -> None:
        journal = self._journal
        if unused := self._row_store.count_unclaimed():
            backup = journal.back_up()
            self._notify(
                f"Earlier rows that match nothing in this run ({unused}) stay in {backup}."
            )
        try:
            journal.remove()
        except PermissionError:
            write_record(journal.path, record)  # so that it is not taken for an interrupted run
            self._notify(f"{journal.path} is open in another program. You can delete it.")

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
