"""Judge a program's runs: each finding is one check's result on one run."""

from collections.abc import Iterator
from typing import NamedTuple

from batch.jobs.maze.grade.messages import UsualOutput
from batch.jobs.maze.grade.runs import Runs, Sample, finished_maze
from batch.jobs.maze.program.run import Run
from batch.maze.grading import faults_of, has_42, size_and_ends_fault
from batch.maze.spec import MazeSpec
from batch.records.grade_row import Check, Result
from batch.records.maze_rows import Mode

MODE_CHECKS = {Mode.PERFECT: Check.PERFECT, Mode.BRAIDED: Check.PAC_MAN}
MOST_STRAY_CELLS = 4  # more closed cells in a small maze are a piece of a 42


class Finding(NamedTuple):
    check: Check
    result: Result
    detail: str = ""
    shown_by: tuple[Run, ...] = ()  # for a comparison, both runs


def findings_of(runs: Runs, seed_key: str) -> Iterator[Finding]:
    usual = UsualOutput(run for _, run in runs.repeats)
    yield from _own_config(runs.own)
    for sample in runs.samples:
        yield from _maze(sample) if sample.maze else [_no_maze(sample, runs.samples)]
    if runs.small:
        yield from _too_small_for_42(runs.small, usual)
    if refusal := runs.seed_refusal:
        detail = _expected_maze(refusal.run)
        yield _fail(Check.SAME_SEED, f"with {seed_key} added to its config", detail, refusal.run)
        yield Finding(Check.DIFFERENT_SEEDS, Result.NOT_RUN, f"it refuses the key {seed_key}")
    else:
        hint = f"Does it read {seed_key}? --seed-key names another key"
        yield from (repeats := list(_same_seed(runs.repeats, hint)))
        is_repeatable = all(finding.result is not Result.FAIL for finding in repeats)
        yield from _different_seeds(runs.samples, hint, is_repeatable=is_repeatable)
    for fault, run in runs.bad.items():
        yield _judged(Check.BAD_CONFIG, fault, _bad_config_fault(run, usual), run)


def _own_config(run: Run | None) -> Iterator[Finding]:
    where = "its own config"
    if run is None:
        yield Finding(Check.RUNS, Result.FAIL, "expected a config.txt in its folder, found none")
    elif maze := finished_maze(run):
        yield Finding(Check.RUNS, Result.PASS)
        for check, fault in faults_of(maze).items():
            yield _judged(check, where, fault, run)
    elif run.timed_out or run.missing_module:
        yield Finding(Check.RUNS, Result.NOT_RUN, f"{where}: the program {run.account()}")
    else:
        yield _fail(Check.RUNS, where, _expected_maze(run), run)


def _no_maze(sample: Sample, samples: list[Sample]) -> Finding:
    """Blame what the runs with a maze do not share with this one: its seed, size or mode."""
    case, run = sample
    made = [other.case for other in samples if other.maze]
    if any(other.group == case.group for other in made):
        check = Check.RUNS
    elif made and all(other.mode is not case.mode for other in made):
        check = MODE_CHECKS[case.mode]
    else:
        check = Check.SIZE_AND_ENDS
    if run.timed_out or run.missing_module:
        return Finding(check, Result.NOT_RUN, f"{case}: the program {run.account()}")
    return _fail(check, case, _expected_maze(run), run)


def _maze(sample: Sample, *, has_room: bool = True) -> Iterator[Finding]:
    (case, run), maze = sample, sample.maze
    assert maze is not None
    mode = case.mode if has_room or case.mode is Mode.PERFECT else None
    faults = faults_of(maze, case.spec, mode)
    for check, fault in faults.items():
        yield _judged(check, case, fault, run)
    if mode is Mode.BRAIDED and Check.BONUS not in faults and faults.get(Check.PAC_MAN):
        yield Finding(Check.BONUS, Result.NOT_RUN, f"{case}: this is not a Pac-Man board")
    if maze.entry or maze.exit or maze.path:
        yield _judged(Check.SIZE_AND_ENDS, case, size_and_ends_fault(maze, case.spec), run)
    else:
        yield Finding(Check.SIZE_AND_ENDS, Result.NOT_RUN, f"{case}: the file has no footer")
    if has_room and (
        has_42(maze) or (maze.width, maze.height) == (case.spec.width, case.spec.height)
    ):
        missing = f"expected a 42, got {len(maze.closed_cells())} fully closed cells"
        yield _judged(Check.FORTY_TWO, case, "" if has_42(maze) else missing, run)


def _too_small_for_42(sample: Sample, usual: UsualOutput) -> Iterator[Finding]:
    (case, run), maze = sample, sample.maze
    if run.timed_out:
        yield Finding(Check.FORTY_TWO, Result.NOT_RUN, f"{case}: the program {run.account()}")
    elif maze is None:
        yield _fail(Check.FORTY_TWO, f"{case}, too small for the 42", _expected_maze(run), run)
    elif maze.width == case.spec.width and len(closed := maze.closed_cells()) > MOST_STRAY_CELLS:
        fault = f"expected no 42, as it does not fit, got {len(closed)} fully closed cells"
        yield _fail(Check.FORTY_TWO, case, fault, run)
    else:
        is_told = has_42(maze) or usual.has_message(run)
        fault = "" if is_told else "expected a message that the 42 does not fit, got none"
        yield _judged(Check.FORTY_TWO, case, fault, run)
        yield from _maze(sample, has_room=False)


def _same_seed(repeats: list[tuple[Sample, Run]], hint: str) -> Iterator[Finding]:
    for (case, first), again in repeats:
        if (maze := finished_maze(again)) and first.maze:
            is_same = maze.walls == first.maze.walls
            fault = "" if is_same else f"expected the same maze twice, got two. {hint}"
            yield _judged(Check.SAME_SEED, case, fault, first, again)
        else:
            detail = f"{case}, run again: the program {again.account()}"
            yield Finding(Check.SAME_SEED, Result.NOT_RUN, detail)


def _different_seeds(samples: list[Sample], hint: str, *, is_repeatable: bool) -> Iterator[Finding]:
    earlier: dict[tuple[MazeSpec, Mode], dict[bytes, Sample]] = {}
    for sample in samples:
        if sample.maze is None:
            continue
        case, others = sample.case, earlier.setdefault(sample.case.group, {})
        twin = others.get(sample.maze.walls)
        if twin and is_repeatable:
            fault = f"expected a new maze, got that of seed {twin.case.seed}. {hint}"
            yield _fail(Check.DIFFERENT_SEEDS, case, fault, sample.run, twin.run)
        elif twin:  # as when the clock is the seed
            yield Finding(Check.DIFFERENT_SEEDS, Result.NOT_RUN, "the seed does not fix its maze")
        elif others:
            yield Finding(Check.DIFFERENT_SEEDS, Result.PASS)
        others.setdefault(sample.maze.walls, sample)


def _bad_config_fault(run: Run, usual: UsualOutput) -> str:
    if run.crashed:
        return f"expected a message, got a crash: it {run.account()}"
    if run.timed_out:
        return f"expected a message and an end, but it {run.account()}"
    if usual.has_message(run):
        return ""
    return f"expected a message, got none: it {'wrote a maze' if run.maze else run.account()}"


def _expected_maze(run: Run) -> str:
    subject = "it " if run.text is None else "in its OUTPUT_FILE, "
    return f"expected a maze, but {subject}{run.why_no_maze()}"


def _judged(check: Check, where: object, fault: str, *shown_by: Run) -> Finding:
    return _fail(check, where, fault, *shown_by) if fault else Finding(check, Result.PASS)


def _fail(check: Check, where: object, fault: str, *shown_by: Run) -> Finding:
    return Finding(check, Result.FAIL, f"{where}: {fault}", shown_by)
