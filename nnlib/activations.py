"""Lesson 2: the functions h that bend a neuron's sum."""

from collections.abc import Callable

import numpy as np

from nnlib.arrays import Array, ArrayLike

Activation = Callable[[Array], Array]


def step(x: ArrayLike) -> Array:
    """1 where x is above 0, and 0 elsewhere."""
    return np.heaviside(np.asarray(x, dtype=float), 0.0)


def relu(x: ArrayLike) -> Array:
    """The ramp: x where x is above 0, and 0 elsewhere."""
    return np.maximum(np.asarray(x, dtype=float), 0.0)


def sigmoid(x: ArrayLike) -> Array:
    """A smooth step from 0 to 1."""
    with np.errstate(over="ignore"):  # far to the left exp gives inf, and 1 / inf = 0 is right
        return 1 / (1 + np.exp(-np.asarray(x, dtype=float)))


def activation_slope(activation: Activation, z: Array) -> Array:
    """Lesson 7: the slope h'(a), worked out from the output z = h(a)."""
    if activation is sigmoid:
        return z * (1 - z)
    if activation is relu:
        return (z > 0).astype(float)
    if activation is step:
        return np.zeros_like(z)
    raise ValueError(
        "Backpropagation knows the slopes of nnlib.sigmoid, nnlib.relu and nnlib.step only. "
        "For an activation of your own, use gradients.by_neuron, which measures the slope."
    )
