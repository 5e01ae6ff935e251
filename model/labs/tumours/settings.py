"""The settings of the tumours lab."""

from dataclasses import dataclass

from model.data.dataset import LARGEST
from model.data.settings import Roles
from model.descent.descent import Training
from model.errors import Refusal

LEARNERS = {"logistic": "Logistic regression", "svm": "Support vector machine"}
KERNELS = {"rbf": "RBF (curved)", "linear": "Linear (straight)"}


@dataclass(frozen=True)
class ClassifySettings(Training):
    roles: Roles = Roles((0, 1), 2)
    features: int = 1
    """How many of those that `roles` lists are in use."""
    learner: str = "logistic"
    kernel: str = "rbf"
    c: float = 1.0
    """What the SVM pays for a point inside its margin."""
    gamma: float | None = None
    """The RBF kernel's γ. None chooses 1 / the features' total variance."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 1 <= self.features <= len(self.roles.features):  # A document's roles list two.
            raise Refusal("There must be one feature or two.")
        if self.learner not in LEARNERS:
            raise Refusal(f"There is no learner {self.learner!r}: choose {', '.join(LEARNERS)}.")
        if self.kernel not in KERNELS:
            raise Refusal(f"There is no kernel {self.kernel!r}: choose {', '.join(KERNELS)}.")
        if not 1e-9 <= self.c <= 1e9:
            raise Refusal("C must be a number from 10⁻⁹ to 10⁹.")
        if self.gamma is not None and not 0 < self.gamma <= LARGEST:
            raise Refusal("γ must be a number above 0, and at most 10¹⁵⁰.")
