"""What a subcommand hands back to be printed."""

from dataclasses import dataclass, field
from typing import Any

from model.display import plural
from model.running.status import State
from model.running.stepper import Stepper
from model.spec import LabSpec


@dataclass
class Report:
    facts: dict[str, Any]
    """The JSON object."""
    lines: list[str]
    """The same for people."""
    notes: list[str] = field(default_factory=list)
    """How the input was read. Beside JSON, these go to standard error."""
    failed: bool = False
    """Whether some of the input was unusable."""
    for_programs: bool = False
    """Whether `lines` must stand alone, as JSON does."""

    @classmethod
    def of(
        cls,
        spec: LabSpec[Any],
        stepper: Stepper,
        m: int,
        skipped: int,
        notes: list[str],
        before: int = 0,
    ) -> "Report":
        """Begin with what every run can say of itself. Another method took `before` steps first."""
        steps = before + stepper.taken
        status = spec.status(stepper.problem, stepper.record, stepper.ending)
        ended = status.state in (State.CONVERGED, State.DIVERGED)
        facts = {
            "status": status.state.name.lower() if ended else "stopped",
            "m": m,
            "skipped": skipped,
            "steps": steps,
            "cost": float(stepper.record.costs[-1]),
        }
        title = f"{status.state.value if ended else 'Stopped'} after {plural(steps, 'step')}"
        return cls(facts, [f"{title}. {status.sentence}"], notes)
