"""Update rules. Each is update(network, slopes, learning_rate) -> the next network."""

from collections.abc import Callable
from dataclasses import dataclass, field

from nnlib import checks
from nnlib.network import Network, Parameters

Update = Callable[[Network, Parameters, float], Network]


def descend(network: Network, slopes: Parameters, learning_rate: float) -> Network:
    """Lesson 6: one step of plain gradient descent."""
    checks.amount(learning_rate, "learning_rate", zero_allowed=True)
    return Network(
        network.w0 - learning_rate * slopes.w0,
        network.b0 - learning_rate * slopes.b0,
        network.w1 - learning_rate * slopes.w1,
        network.b1 - learning_rate * slopes.b1,
        network.activation,
    )


@dataclass
class Momentum:
    """Descend along the new slopes plus a share, `keep`, of the previous direction."""

    keep: float = 0.9
    velocity: Parameters | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        checks.amount(self.keep, "keep", zero_allowed=True, below=1)

    def __call__(self, network: Network, slopes: Parameters, learning_rate: float) -> Network:
        if self.velocity is not None:
            slopes = Parameters(*(self.keep * old + new for old, new in zip(self.velocity, slopes, strict=True)))
        self.velocity = slopes
        return descend(network, slopes, learning_rate)


@dataclass
class WeightDecay:
    """Pull each weight, but no bias, towards 0, and leave the step itself to another rule."""

    strength: float
    update: Update = descend

    def __post_init__(self) -> None:
        checks.amount(self.strength, "strength", zero_allowed=True)
        checks.function(self.update, "update", "nnlib.Momentum(0.9)")

    def __call__(self, network: Network, slopes: Parameters, learning_rate: float) -> Network:
        w0 = slopes.w0 + self.strength * network.w0
        w1 = slopes.w1 + self.strength * network.w1
        return self.update(network, Parameters(w0, slopes.b0, w1, slopes.b1), learning_rate)
