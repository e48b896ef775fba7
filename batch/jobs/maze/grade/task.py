"""The worker's part of `maze-grade`: run one program, and give it a row for each check."""

from pathlib import Path

from batch.jobs.maze.grade.checks import Finding, findings_of
from batch.jobs.maze.grade.folders import NamedFolder
from batch.jobs.maze.grade.kept_files import keep, remove_kept
from batch.jobs.maze.grade.runs import finished_maze, make_runs
from batch.jobs.maze.grade.submission import GradeSettings, Submission
from batch.jobs.maze.program.project import Project
from batch.records.grade_row import Check, GradeRow, Result, kept_folder
from batch.runner.job import Progress

NO_MAZE = "no maze to judge it on"
# A check's result is the first of these that any run gave.
PRECEDENCE = (Result.FAIL, Result.NOT_RUN, Result.PASS)
# The faults that can leave another check with nothing to judge, likeliest first.
CAUSES = (Check.CONNECTED, Check.WALLS, Check.SIZE_AND_ENDS, Check.RUNS)


def grade(
    settings: GradeSettings, report: Path, task: NamedFolder, _progress: Progress | None = None
) -> list[GradeRow]:
    submission = Submission.of(Project.of(task.folder, report), settings)
    runs = make_runs(submission, settings.seeds)
    findings = sorted(findings_of(runs, submission.seed_key), key=_precedence)
    if not runs.repeats and not (runs.own and finished_maze(runs.own)):
        findings = _one_cause(findings, has_config=runs.own is not None)
    rows = []
    for check in Check:
        own = [finding for finding in findings if finding.check is check]
        deciding = own[0] if own else Finding(check, Result.NOT_RUN, _why_not_run(check, findings))
        results = [finding.result for finding in own if finding.result is not Result.NOT_RUN]
        counts = len(results), results.count(Result.FAIL)
        rows.append(GradeRow(task.name, check, deciding.result, *counts, deciding.detail))

        folder = kept_folder(report, task.name, check)
        remove_kept(folder)
        if deciding.shown_by:
            keep(folder, submission.program, deciding.shown_by)
    return rows


def _precedence(finding: Finding) -> int:
    return PRECEDENCE.index(finding.result)


def _one_cause(findings: list[Finding], *, has_config: bool) -> list[Finding]:
    """A program that makes no maze at all has one fault, best shown by its own config."""
    own = next(finding for finding in findings if finding.check is Check.RUNS)
    if has_config:
        return [own]
    other = next(finding for finding in findings if finding is not own)
    return [own._replace(detail=f"{own.detail}; {other.detail}", shown_by=other.shown_by)]


def _why_not_run(check: Check, findings: list[Finding]) -> str:
    faults = [finding for finding in findings if finding.result is not Result.PASS]
    for cause in (Check.PAC_MAN, *CAUSES) if check is Check.BONUS else CAUSES:
        if first := next((fault for fault in faults if fault.check is cause), None):
            return f"{NO_MAZE} (see {cause}): {first.detail}"
    return NO_MAZE
