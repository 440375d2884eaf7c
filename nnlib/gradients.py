"""Lessons 6 and 7: four ways to the same gradient, from the plainest to the fastest.

Each is gradient(network, x, t) -> the slope of the mean loss along every weight and bias.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from nnlib import checks
from nnlib.activations import activation_slope
from nnlib.arrays import Array, ArrayLike, Labels
from nnlib.losses import image_losses, one_hot, softmax
from nnlib.network import Network, Parameters

Gradient = Callable[[Network, Array, Labels], Parameters]

NUDGE = 1e-5  # the bottom of lesson 6's V: a larger nudge feels the curve, and a smaller one the rounding


def numerical_gradient(f: Callable[[Array], float], x: ArrayLike, nudge: float = NUDGE) -> Array:
    """The slope of f along each entry of x, by central differences. x may have any shape."""
    checks.function(f, "f", "lambda w: np.sum(w**2)")
    checks.amount(nudge, "nudge")
    x = checks.numbers(x, "entries of x").copy()
    slopes = np.zeros(x.shape)
    for i in np.ndindex(x.shape):
        original = x[i]
        x[i] = original + nudge
        up = checks.one_number(f(x))
        x[i] = original - nudge
        down = checks.one_number(f(x))
        x[i] = original
        slopes[i] = (up - down) / (2 * nudge)
    return slopes


def numerical(network: Network, x: ArrayLike, t: ArrayLike) -> Parameters:
    """Nudge each parameter both ways, and redo the whole loss every time."""
    x, t = checks.batch(x, t, network)
    return Parameters(
        numerical_gradient(lambda w0: replace(network, w0=w0).loss(x, t), network.w0),
        numerical_gradient(lambda b0: replace(network, b0=b0).loss(x, t), network.b0),
        numerical_gradient(lambda w1: replace(network, w1=w1).loss(x, t), network.w1),
        numerical_gradient(lambda b1: replace(network, b1=b1).loss(x, t), network.b1),
    )


def numerical_fast(network: Network, x: ArrayLike, t: ArrayLike) -> Parameters:
    """The same nudges, redoing only what each one changes.

    When an image's scores move by m, its loss changes by exactly log(sum of y * exp(m)) - m[t].
    A bias is treated as one more weight, whose input is always 1, and comes back as the last row.
    """
    x, t = checks.batch(x, t, network)
    a, z, scores = network.forward(x)
    y = softmax(scores)
    hidden = nudge_hidden(network, with_ones(x), a, z, y, t)
    output = nudge_output(with_ones(z), y, t)
    return Parameters(hidden[:-1], hidden[-1], output[:-1], output[-1])


def with_ones(inputs: Array) -> Array:
    return np.column_stack([inputs, np.ones(len(inputs))])


def nudge_hidden(network: Network, inputs: Array, a: Array, z: Array, y: Array, t: Labels) -> Array:
    """The slopes along the hidden layer's parameters, (65, 50). Equal pixels of an image share one pair of nudges."""
    outgoing = network.w1.T.copy()  # (10, 50); a copy lies in order in memory, which is faster

    def change(a_moves: Array) -> Array:
        z_moves = network.activation(a + a_moves) - z  # (N, 50)
        moves = z_moves[:, None, :] * outgoing  # (N, 10, 50)
        return np.log(np.vecmat(y, np.exp(moves))) - z_moves * outgoing[t]

    rises = np.zeros((inputs.shape[1], z.shape[1]))
    to_do, signs = np.abs(inputs), np.sign(inputs)  # a negative input would only swap up and down
    while to_do.any():  # a blank pixel's nudge changes nothing, so 0 means done
        values = to_do.max(axis=1, keepdims=True)  # each image's darkest remaining pixel
        same = to_do == values
        rises += (same * signs).T @ (change(NUDGE * values) - change(-NUDGE * values))
        to_do[same] = 0
    return rises / len(inputs) / (2 * NUDGE)


def nudge_output(inputs: Array, y: Array, t: Labels) -> Array:
    """The slopes along the output layer's parameters, (51, 10). Each of them moves one score alone."""
    y, is_right = y[:, None, :], one_hot(t, y.shape[1])[:, None, :]  # (N, 1, 10)

    def change(nudge: float) -> Array:
        moves = nudge * inputs[:, :, None]  # (N, 51, 1)
        return np.mean(np.log(1 - y + y * np.exp(moves)) - is_right * moves, axis=0)

    return (change(NUDGE) - change(-NUDGE)) / (2 * NUDGE)


def by_neuron(network: Network, x: ArrayLike, t: ArrayLike) -> Parameters:
    """Nudge only the neurons' sums to measure their deltas, and get the weights' slopes from those."""
    x, t = checks.batch(x, t, network)
    a, z, scores = network.forward(x)
    delta0 = measure_deltas(a, lambda a: network.activation(a) @ network.w1 + network.b1, t)
    delta1 = measure_deltas(scores, lambda scores: scores, t)
    return slopes_from_deltas(x, delta0, z, delta1)


def measure_deltas(sums: Array, finish: Callable[[Array], Array], t: Labels) -> Array:
    """One layer's deltas, where finish(sums) gives the scores. Images never mix, so all are nudged at once."""
    nudges = NUDGE * np.eye(sums.shape[1])
    rises = [image_losses(finish(sums + nudge), t) - image_losses(finish(sums - nudge), t) for nudge in nudges]
    return np.transpose(rises) / (2 * NUDGE) / len(t)


def backprop(network: Network, x: ArrayLike, t: ArrayLike) -> Parameters:
    """Nudge nothing: work the deltas out by the chain rule, from the last layer back."""
    x, t = checks.batch(x, t, network)
    _, z, scores = network.forward(x)
    return backward(network, x, t, z, scores)


def backward(network: Network, x: Array, t: Labels, z: Array, scores: Array) -> Parameters:
    """The second half of backpropagation, for a forward pass that is already done."""
    delta1 = (softmax(scores) - one_hot(t, len(network.b1))) / len(x)
    delta0 = (delta1 @ network.w1.T) * activation_slope(network.activation, z)
    return slopes_from_deltas(x, delta0, z, delta1)


def slopes_from_deltas(x: Array, delta0: Array, z: Array, delta1: Array) -> Parameters:
    """A weight's slope is its input times its neuron's delta, summed over the images."""
    return Parameters(x.T @ delta0, delta0.sum(axis=0), z.T @ delta1, delta1.sum(axis=0))
