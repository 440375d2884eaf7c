"""Lessons 3 and 4: two layers of neurons, from pixels to probabilities."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from nnlib import checks
from nnlib.activations import Activation, sigmoid
from nnlib.arrays import Array, ArrayLike, Labels
from nnlib.losses import softmax, softmax_cross_entropy


class Parameters(NamedTuple):
    """One number for each weight and bias: its value, or the slope of the loss along it."""

    w0: Array  # (64, 50)
    b0: Array  # (50,)
    w1: Array  # (50, 10)
    b1: Array  # (10,)


@dataclass(eq=False, repr=False)
class Network:
    """The 64-50-10 network. Its methods take a batch x, (N, 64), or one flat image, (64,)."""

    w0: Array
    b0: Array
    w1: Array
    b1: Array
    activation: Activation = sigmoid

    def __post_init__(self) -> None:
        self.w0, self.b0, self.w1, self.b1 = checks.layers(self.w0, self.b0, self.w1, self.b1)
        checks.function(self.activation, "activation", "nnlib.relu")

    def __repr__(self) -> str:
        name = getattr(self.activation, "__name__", self.activation)
        return f"<Network {len(self.w0)}-{len(self.b0)}-{len(self.b1)}, {name}>"

    @classmethod
    def random(cls, seed: int = 0, hidden: int = 50, activation: Activation = sigmoid, spread: float = 0.01) -> Self:
        """An untrained network: zero biases, and weights scattered around 0 with the given spread."""
        checks.whole(hidden, "hidden")
        checks.amount(spread, "spread", zero_allowed=True)
        rng = np.random.default_rng(checks.seed(seed))
        w0 = rng.normal(0, spread, (64, hidden))
        w1 = rng.normal(0, spread, (hidden, 10))
        return cls(w0, np.zeros(hidden), w1, np.zeros(10), activation)

    @property
    def parameters(self) -> Parameters:
        return Parameters(self.w0, self.b0, self.w1, self.b1)

    def forward(self, x: ArrayLike) -> tuple[Array, Array, Array]:
        """Every stage: the hidden sums a, the hidden outputs z, and the scores."""
        a = checks.images(x, len(self.w0)) @ self.w0 + self.b0
        z = self.activation(a)
        return a, z, z @ self.w1 + self.b1

    def scores(self, x: ArrayLike) -> Array:
        return checks.rows(self.forward(x)[2], "scores")

    def probabilities(self, x: ArrayLike) -> Array:
        return softmax(self.scores(x))

    def predict(self, x: ArrayLike) -> Labels:
        return self.scores(x).argmax(axis=-1)  # softmax keeps the order, so the top score wins

    def loss(self, x: ArrayLike, t: ArrayLike) -> float:
        return softmax_cross_entropy(self.scores(x), t)

    def accuracy(self, x: ArrayLike, t: ArrayLike) -> float:
        scores, t = checks.labelled(self.scores(x), t)
        return float(np.mean(scores.argmax(axis=1) == t))
