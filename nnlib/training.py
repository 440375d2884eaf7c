"""Lesson 8: the training loop. It yields its steps, and leaves plotting and stopping to the caller."""

from collections.abc import Iterator
from copy import deepcopy
from typing import NamedTuple

import numpy as np

from nnlib import checks
from nnlib.data import Digits
from nnlib.gradients import Gradient, backprop, backward
from nnlib.losses import softmax_cross_entropy
from nnlib.network import Network
from nnlib.updates import Update, descend


class Step(NamedTuple):
    """The report on one iteration."""

    iteration: int  # counted from 1
    total: int  # how many iterations the run will take
    network: Network  # after this iteration's update
    loss: float  # on this iteration's batch, before the update
    train_accuracy: float | None = None  # once an epoch, and at the last step
    test_accuracy: float | None = None


def train(
    network: Network,
    digits: Digits,
    gradient: Gradient = backprop,
    iterations: int = 300,
    batch_size: int = 100,
    learning_rate: float = 0.3,
    seed: int = 0,
    update: Update = descend,
) -> Iterator[Step]:
    """Learn from random batches, one Step at a time. The network passed in stays as it was."""
    x_train, t_train = checks.batch(*digits[:2], network)
    x_test, t_test = checks.batch(*digits[2:], network)
    checks.training(gradient, update, iterations, batch_size, learning_rate, images=len(x_train))
    rng = np.random.default_rng(checks.seed(seed))
    update = deepcopy(update)  # momentum remembers its last step, and every run must start afresh
    epoch = len(x_train) // batch_size

    def steps(network: Network) -> Iterator[Step]:  # an inner function, so that the checks above run at once
        for iteration in range(1, iterations + 1):
            batch = rng.choice(len(x_train), batch_size, replace=False)
            x, t = x_train[batch], t_train[batch]
            train_accuracy = test_accuracy = None
            with np.errstate(all="ignore"):  # if the weights blow up, the check on the scores says so in plain words
                _, z, scores = network.forward(x)
                loss = softmax_cross_entropy(scores, t)
                # Backpropagation would begin with that same forward pass, so give it ours.
                slopes = backward(network, x, t, z, scores) if gradient is backprop else gradient(network, x, t)
                network = update(network, slopes, learning_rate)
                if iteration % epoch == 0 or iteration == iterations:
                    train_accuracy = network.accuracy(x_train, t_train)
                    test_accuracy = network.accuracy(x_test, t_test)
            yield Step(iteration, iterations, network, loss, train_accuracy, test_accuracy)

    return steps(network)
