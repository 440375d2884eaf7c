"""A record of a run, for plotting it or looking back at it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from nnlib.network import Network
from nnlib.training import Step

SNAPSHOTS = 100  # keeping every step's network would fill the memory in a long run


class Accuracies(NamedTuple):
    iteration: int
    train: float
    test: float


@dataclass(repr=False)
class History:
    """Every loss and accuracy so far, and about 100 evenly spaced steps, ending with the latest."""

    losses: list[float] = field(default_factory=list)
    accuracies: list[Accuracies] = field(default_factory=list)
    snapshots: list[Step] = field(default_factory=list)

    def __repr__(self) -> str:
        return f"<History of {len(self.losses)} iterations>"

    def add(self, step: Step) -> None:
        self.snapshots.append(step)
        if len(self.snapshots) > 1 and (self.snapshots[-2].iteration - 1) % math.ceil(step.total / SNAPSHOTS):
            del self.snapshots[-2]
        self.losses.append(step.loss)
        if step.train_accuracy is not None and step.test_accuracy is not None:
            self.accuracies.append(Accuracies(step.iteration, step.train_accuracy, step.test_accuracy))

    @property
    def network(self) -> Network:
        """The network after the latest step."""
        if not self.snapshots:
            raise ValueError("This run has no steps. Each call of train can be looped over once, so call it again.")
        return self.snapshots[-1].network


def record(steps: Iterable[Step]) -> History:
    """Run the training to its end, and keep its history."""
    history = History()
    for step in steps:
        history.add(step)
    return history
