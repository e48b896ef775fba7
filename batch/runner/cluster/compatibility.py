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
    answers = client.run(requirements.are_met_here, on_error="return")
    # An OSError comes from a worker that has just left.
    unfit = [name for name, met in answers.items() if not (met is True or isinstance(met, OSError))]
    if not unfit:
        return ""
    # The standard library can ask this of any release, whatever its modules are called.
    versions = client.run(pkgutil.resolve_name, "batch.version:VERSION", on_error="return")
    return "\n".join(
        f"the worker {name} {_problem(versions.get(name), answers[name])}" for name in sorted(unfit)
    )


def _problem(version: object, answer: object) -> str:
    if isinstance(version, ImportError):
        return "does not have puzzle-batch installed"
    if isinstance(version, str) and version != VERSION:
        return f"has puzzle-batch {version}, and this machine has {VERSION}"
    if answer is False:
        return "has an uncompiled core: install puzzle-batch there with a C compiler at hand"
    return f"cannot load its puzzle-batch: {answer!r}"
