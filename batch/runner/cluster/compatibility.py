"""Whether a Dask worker would give the same rows as this machine."""

import pkgutil
from typing import Any, NamedTuple

from batch.installation.cores import Core
from batch.version import VERSION


class Requirements(NamedTuple):
    version: str
    core: tuple[str, str] | None  # its name and folder; the root is each machine's own

    @classmethod
    def of(cls, core: Core | None) -> "Requirements":
        return cls(VERSION, (core.name, core.folder) if core else None)

    def are_met_here(self) -> bool:
        return self.version == VERSION and (not self.core or Core(*self.core).is_compiled())


def unfit_workers(client: Any, requirements: Requirements) -> str:
    """A line for each worker that cannot be used, with the reason."""
    # The standard library can ask this of any release, whatever its modules are called.
    versions = client.run(pkgutil.resolve_name, "batch.version:VERSION", on_error="return")
    problems = {worker: _version_problem(answer) for worker, answer in versions.items()}
    if same := [worker for worker, answer in versions.items() if answer == VERSION]:
        answers = client.run(requirements.are_met_here, workers=same, on_error="return")
        problems |= {worker: _core_problem(answer) for worker, answer in answers.items()}
    return "\n".join(f"the worker {name} {why}" for name, why in sorted(problems.items()) if why)


def _version_problem(answer: object) -> str | None:
    if answer == VERSION or isinstance(answer, OSError):  # it has just left
        return None
    if isinstance(answer, ImportError):
        return "does not have puzzle-batch installed"
    if isinstance(answer, Exception):
        return f"cannot load puzzle-batch: {answer!r}"
    return f"has puzzle-batch {answer}, and this machine has {VERSION}"


def _core_problem(answer: object) -> str | None:
    if answer is True or isinstance(answer, OSError):
        return None
    if answer is False:
        return "has an uncompiled core: install puzzle-batch there with a C compiler at hand"
    return f"has a copy of puzzle-batch {VERSION} that differs from this machine's: {answer!r}"
