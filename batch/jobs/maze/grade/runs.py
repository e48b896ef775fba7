"""Make all the runs that one program's grade needs, and none that could tell nothing new."""

from dataclasses import dataclass, field
from typing import NamedTuple

from batch.jobs.maze.grade.cases import TOO_SMALL_FOR_42, Case, bad_configs, cases_for
from batch.jobs.maze.grade.submission import Submission
from batch.jobs.maze.program.run import Run, failure_kind, run_program
from batch.maze.config_editing import value_of, with_request, with_values
from batch.maze.maze import Maze
from batch.records.maze_rows import Mode

MOST_FAILURES_ALIKE = 3


class Sample(NamedTuple):
    case: Case
    run: Run

    @property
    def maze(self) -> Maze | None:
        return finished_maze(self.run)


@dataclass
class Runs:
    own: Run | None = None
    samples: list[Sample] = field(default_factory=list)
    seed_refusal: Sample | None = None  # if so, the samples were made with no seed
    repeats: list[tuple[Sample, Run]] = field(default_factory=list)
    small: Sample | None = None
    bad: dict[str, Run] = field(default_factory=dict)


def finished_maze(run: Run) -> Maze | None:
    return None if run.timed_out else run.maze


def make_runs(submission: Submission, seeds: int) -> Runs:
    runs, program = Runs(), submission.program
    if submission.config is not None:
        runs.own = run_program(program, submission.config)
    _add_samples(runs, submission, seeds)
    made = [sample for sample in runs.samples if sample.maze]
    if not made:
        return runs
    for mode in Mode:
        if first := next((sample for sample in made if sample.case.mode is mode), None):
            runs.repeats.append((first, run_program(program, first.run.config, to_the_end=True)))
    case, good = made[0].case, made[0].run.config or ""
    small = case._replace(spec=TOO_SMALL_FOR_42)
    small_config = with_request(good, small.spec, small.mode, program.output_file)
    runs.small = Sample(small, run_program(program, small_config, to_the_end=True))
    for fault, config in bad_configs(good, case.spec).items():
        runs.bad[fault] = run_program(program, config, to_the_end=True)
        if sum(run.timed_out for run in runs.bad.values()) == MOST_FAILURES_ALIKE:
            break
    return runs


def _add_samples(runs: Runs, submission: Submission, seeds: int) -> None:
    program, key = submission.program, submission.seed_key
    template = submission.config or ""
    is_new_key = value_of(template, key) is None
    for case in cases_for(seeds):
        if _is_hopeless(runs.samples):
            return
        if _always_fails([sample for sample in runs.samples if sample.case.group == case.group]):
            continue
        unseeded = with_request(template, case.spec, case.mode, program.output_file)
        config = unseeded if runs.seed_refusal else with_values(unseeded, {key: str(case.seed)})
        run = run_program(program, config)
        # A strict parser refuses a key that it does not know, and ours may be the first.
        is_refused = not (runs.samples or run.maze or run.timed_out)
        if is_refused and is_new_key and finished_maze(again := run_program(program, unseeded)):
            runs.seed_refusal, run = Sample(case, run), again
        runs.samples.append(Sample(case, run))


def _always_fails(group: list[Sample]) -> bool:
    """Two runs with no maze show that of a size and mode. So does one that ran out of time."""
    if any(sample.maze for sample in group):
        return False
    return len(group) > 1 or any(sample.run.timed_out for sample in group)


def _is_hopeless(samples: list[Sample]) -> bool:
    """Whether the very first runs have all failed in one way."""
    if len(samples) != MOST_FAILURES_ALIKE or any(sample.maze for sample in samples):
        return False
    return len({failure_kind(sample.run.why_no_maze()) for sample in samples}) == 1
