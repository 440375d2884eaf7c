"""Train a network that can read hands it has never seen."""

import sys
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from nnlib import checks
from nnlib.activations import relu
from nnlib.data import Digits, load_digits
from nnlib.handwriting.inventing import bend_digits, invent_digits
from nnlib.network import Network
from nnlib.training import train
from nnlib.updates import Momentum, WeightDecay

ROUNDS = 45  # each with new images, so that few are in memory at once and none is learnt by heart
MIDDLE, SPREAD = 5, 8  # of the pixels: learning is quicker with inputs that are small and lie around 0

Progress = Callable[[range, str], Iterable[int]]


def print_progress(items: range, label: str) -> Iterator[int]:
    """Loop over the items, and print a dot for each."""
    print(f"{label} ", end="", file=sys.stderr, flush=True)
    for item in items:
        yield item
        print(".", end="", file=sys.stderr, flush=True)
    print(" done", file=sys.stderr)


def train_reader(seed: int = 0, progress: Progress | None = print_progress) -> Network:
    """A Network for the pixels that scan gives. In a notebook, pass nnlib.widgets.progress to get a bar."""
    if progress is not None:
        checks.function(progress, "progress", "nnlib.widgets.progress")
    rng = np.random.default_rng(checks.seed(seed))
    digits = load_digits()
    x_real, t_real = np.vstack([digits.x_train, digits.x_test]), np.append(digits.t_train, digits.t_test)
    network = Network.random(seed, hidden=256, activation=relu, spread=0.1)

    for done in progress(range(ROUNDS), "Training the reader") if progress else range(ROUNDS):
        x, t = invent_digits(300, seed=int(rng.integers(2**32)))
        x, t = (np.vstack([x, bend_digits(x_real, rng)]) - MIDDLE) / SPREAD, np.append(t, t_real)
        for step in train(
            network,
            Digits(x, t, x[:1], t[:1]),  # nothing is held back: the real test is other people's writing
            iterations=100,
            learning_rate=0.05 * (1 - done / ROUNDS),
            seed=int(rng.integers(2**32)),
            update=WeightDecay(3e-4, Momentum(0.9)),
        ):
            network = step.network

    w0 = network.w0 / SPREAD  # fold (x - MIDDLE) / SPREAD into the first layer, so that it takes pixels from 0 to 16
    return Network(w0, network.b0 - MIDDLE * w0.sum(axis=0), network.w1, network.b1, relu)
