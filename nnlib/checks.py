"""Input checks, kept apart so that the maths reads like its formulas.

Each raises a ValueError that says what to change. Those that return something return it as the maths wants it.
"""

import math
from numbers import Integral, Real
from typing import TYPE_CHECKING

import numpy as np

from nnlib.arrays import Array, ArrayLike, Labels

if TYPE_CHECKING:
    from nnlib.network import Network


def numbers(values: ArrayLike, name: str) -> Array:
    """As float64, because a nudge vanishes in integers and drowns in float32's rounding."""
    try:
        return np.asarray(values, dtype=float)
    except (TypeError, ValueError):
        raise ValueError(f"The {name} must be numbers, in rows of equal length.") from None


def one_number(value: ArrayLike) -> float:
    array = np.asarray(value)
    if array.size != 1 or array.dtype.kind not in "biuf":
        raise ValueError(f"f must return one number, such as a loss, but it returned {value!r}.")
    return float(array.item())


def rows(values: ArrayLike, name: str) -> Array:
    """One row of finite numbers, or a table of them."""
    array = numbers(values, name)
    if array.ndim not in (1, 2) or array.size == 0:
        raise ValueError(f"The {name} must be one row, or a table with a row for each image, not shape {array.shape}.")
    if not np.isfinite(array).all():
        raise ValueError(
            f"The {name} contain NaN (not a number) or infinity. "
            "If this came up in training, the weights blew up: lower the learning rate. "
            "Otherwise look for a missing value or a division by 0."
        )
    return array


def images(x: ArrayLike, pixels: int) -> Array:
    x = numbers(x, "pixels")
    if x.shape[-1:] != (pixels,):
        raise ValueError(
            f"Each image must be one row of {pixels} pixels, but x has shape {x.shape}. "
            f"If the images are square grids, flatten them with x.reshape(-1, {pixels})."
        )
    return rows(x, "pixels")


def probabilities(y: ArrayLike) -> Array:
    y = rows(y, "probabilities")
    if y.min() < 0 or y.max() > 1 or not np.allclose(y.sum(axis=-1), 1, atol=0.05):  # typed rows may be rounded
        raise ValueError(
            "Probabilities lie between 0 and 1, and each row sums to 1. "
            "If these are scores, use softmax_cross_entropy instead."
        )
    return y


def labels(t: ArrayLike, classes: int) -> Labels:
    try:
        t = np.asarray(t)
    except ValueError:
        raise ValueError("The labels must be a flat list of whole numbers.") from None
    if t.ndim > 1:
        repair = "A column: use t.ravel()." if t.shape[-1] == 1 else "If they are one-hot, use t.argmax(axis=1)."
        raise ValueError(f"The labels must be a flat list of digits, but they have shape {t.shape}. {repair}")
    if t.dtype.kind not in "iuf" or (t.dtype.kind == "f" and (t != np.floor(t)).any()):
        raise ValueError(f"The labels must be whole numbers from 0 to {classes - 1}.")
    outside = (t < 0) | (t >= classes)
    if outside.any():
        raise ValueError(f"The labels must lie from 0 to {classes - 1}, but one of them is {t[outside][0]}.")
    return t.astype(np.intp, copy=False)


def labelled(table: Array, t: ArrayLike, classes: int | None = None) -> tuple[Array, Labels]:
    """A table with one label for each row. One flat row becomes a table of one."""
    table = table.reshape(-1, table.shape[-1])
    t = labels(t, classes or table.shape[1]).reshape(-1)
    if len(t) != len(table):
        raise ValueError(
            f"Each image needs one label, its digit, but there are {len(t)} labels for {len(table)} image(s)."
        )
    return table, t


def batch(x: ArrayLike, t: ArrayLike, network: "Network") -> tuple[Array, Labels]:
    if not hasattr(network, "w0"):
        raise ValueError(f"The first argument must be a network, such as nnlib.Network.random(), not {network!r}.")
    return labelled(images(x, len(network.w0)), t, len(network.b1))


def layers(*parameters: ArrayLike) -> tuple[Array, Array, Array, Array]:
    w0, b0, w1, b1 = (numbers(values, "weights and biases") for values in parameters)
    if w0.ndim != 2 or b1.ndim != 1 or b0.shape != w0.shape[1:] or w1.shape != b0.shape + b1.shape:
        raise ValueError(
            f"The layers don't fit together: w0 is {w0.shape}, b0 is {b0.shape}, w1 is {w1.shape} and "
            f"b1 is {b1.shape}. With 50 hidden neurons they would be (64, 50), (50,), (50, 10) and (10,)."
        )
    return w0, b0, w1, b1


def function(value: object, name: str, example: str) -> None:
    if not callable(value) or isinstance(value, type):
        raise ValueError(f"{name} must be a function, written like {name}={example}, not {value!r}.")


def whole(value: object, name: str, least: int = 1) -> None:
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")


def amount(value: object, name: str, zero_allowed: bool = False, below: float = math.inf) -> None:
    if not isinstance(value, Real) or not 0 <= float(value) < below or (value == 0 and not zero_allowed):
        limits = ("0 or more" if zero_allowed else "above 0") + (f" and below {below}" if below < math.inf else "")
        raise ValueError(f"{name} must be a number, {limits}, not {value!r}.")


def seed(value: int) -> int:
    whole(value, "seed", least=0)
    amount(value, "seed", zero_allowed=True, below=2**32)  # scikit-learn's limit
    return value


def training(
    gradient: object, update: object, iterations: int, batch_size: int, learning_rate: float, images: int
) -> None:
    function(gradient, "gradient", "gradients.backprop")
    function(update, "update", "nnlib.Momentum(0.9)")
    whole(iterations, "iterations")
    whole(batch_size, "batch_size")
    amount(learning_rate, "learning_rate")
    if batch_size > images:
        raise ValueError(f"batch_size is {batch_size}, but there are only {images} training images to draw from.")
