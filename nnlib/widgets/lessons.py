"""The lessons' widgets. Each takes values from its controls, does nnlib's maths, and moves a picture."""

from dataclasses import replace

import numpy as np

from nnlib.activations import sigmoid, step
from nnlib.arrays import Array, Labels
from nnlib.gradients import numerical_gradient
from nnlib.history import History
from nnlib.losses import softmax
from nnlib.network import Network
from nnlib.plots import descent, losses, matrices, neurons, training
from nnlib.widgets.controls import choice, play, slider


def move_the_boundary(pairs: Array, is_zero: Array) -> None:
    """Lesson 1: two weights and a bias, on two pixels of each image."""
    picture, draw = neurons.boundary(pairs, is_zero)

    def move(w1: float, w2: float, b: float) -> None:
        sums = np.round(pairs @ [w1, w2] + b, 9)  # a point exactly on the line must not depend on rounding
        draw(w1, w2, b, f"Mistakes: {np.sum(step(sums) != is_zero)} of {len(pairs)}")

    w1, w2 = slider("weight w₁", 0.5, -2, 2, 0.1), slider("weight w₂", 1, -2, 2, 0.1)
    play(picture, move, w1=w1, w2=w2, b=slider("bias b", -10, -20, 20, 0.5))


def match_the_curve() -> None:
    """Lesson 2: three sigmoids, each with a place and a height, to add up to a target."""
    x = np.linspace(0, 10, 200)

    def sigmoids(places: list[float], heights: list[float]) -> Array:
        return np.array([height * sigmoid(3 * (x - place)) for place, height in zip(places, heights, strict=True)])

    target = sigmoids([2, 5, 8], [2, -3, 1.5]).sum(axis=0)
    picture, draw = neurons.sum_of_curves(x, target)

    def move(**values: float) -> None:
        curves = sigmoids([values[f"place_{n}"] for n in "ABC"], [values[f"height_{n}"] for n in "ABC"])
        gap = np.abs(curves.sum(axis=0) - target).max()
        draw(curves, f"Largest gap to the target: {gap:.2f}" + ". A match!" * bool(gap < 0.1))

    controls = {}
    for name, place, height in ("A", 1, 1), ("B", 4, 0.5), ("C", 7, 0.5):
        controls[f"place_{name}"] = slider(f"place of {name}", place, 0, 10, 0.25)
        controls[f"height_{name}"] = slider(f"height of {name}", height, -3, 3, 0.25)
    play(picture, move, **controls)


def row_and_column(network: Network, x: Array) -> None:
    """Lesson 3: one image's row meets one neuron's column."""
    a, z, _ = network.forward(x)
    picture, draw = matrices.row_meets_column(x, network.w0, a)

    def move(n: int, j: int) -> None:
        draw(n, j, f"a[{n}, {j}] = x[{n}] @ w0[:, {j}] + b0[{j}] = {a[n, j]:.2f}, so z[{n}, {j}] = {z[n, j]:.2f}")

    images, hidden = a.shape
    play(
        picture,
        move,
        n=slider("image n", images // 10, 0, images - 1),
        j=slider("neuron j", hidden // 2, 0, hidden - 1),
    )


def softmax_bars() -> None:
    """Lesson 4: three scores, a shift for all of them, and a temperature."""
    picture, draw = losses.scores_and_probabilities()

    def move(a: float, b: float, c: float, shift: float, temperature: float) -> None:
        scores = np.array([a, b, c]) + shift
        y = softmax(scores / temperature)
        draw(scores, y, f"Probabilities:  A {y[0]:.3f}    B {y[1]:.3f}    C {y[2]:.3f}")

    starts = {"a": 2, "b": 1, "c": -1}
    scores = {name: slider(f"score {name.upper()}", start, -5, 5, 0.1) for name, start in starts.items()}
    shift, temperature = (
        slider("add to all", 0, -5, 5, 0.5),
        choice("temperature", 1, [0.1, 0.2, 0.5, 1, 2, 5, 10, 100]),
    )
    play(picture, move, **scores, shift=shift, temperature=temperature)


def one_weight(network: Network, x: Array, t: Labels, neuron: int, digit: int) -> None:
    """Lesson 5: the loss and the accuracy as w1[neuron, digit] alone changes."""

    def measure(weight: float) -> tuple[float, float]:
        w1 = network.w1.copy()
        w1[neuron, digit] = weight
        changed = replace(network, w1=w1)
        return changed.loss(x, t), changed.accuracy(x, t)

    weights = np.linspace(-6, 6, 241)
    picture, draw = losses.slope_and_staircase(weights, *np.transpose([measure(w) for w in weights]).tolist())

    def move(weight: float) -> None:
        loss, accuracy = measure(weight)
        draw(weight, loss, accuracy, f"Weight {weight:.1f}: loss {loss:.6f}, accuracy {accuracy:.0%}")

    play(picture, move, weight=slider(f"w1[{neuron}, {digit}]", -5.5, -6, 6, 0.1))


def downhill(f: descent.Landscape) -> None:
    """Lesson 6: twenty steps of gradient descent on a loss with two weights."""
    picture, draw = descent.path_on_map(f)

    def move(u: float, v: float, learning_rate: float) -> None:
        path = [np.array([u, v])]
        while len(path) <= 20 and np.abs(path[-1]).max() < 1000:
            path.append(path[-1] - learning_rate * numerical_gradient(lambda w: float(f(w)), path[-1]))
        draw(np.array(path), f"Loss {f(path[0]):.2f} at the start, {f(path[-1]):,.4f} after {len(path) - 1} steps")

    u, v = slider("start u", -4, -4.5, 4.5, 0.5), slider("start v", 2, -2.5, 2.5, 0.25)
    play(picture, move, u=u, v=v, learning_rate=slider("learning rate", 0.03, 0.01, 0.3, 0.01))


def scrub(run: History, x: Array, t: Labels) -> None:
    """Lesson 8: what the network made of one image at each moment of a run."""
    picture, draw = training.settling(run.losses)
    networks = {step.iteration: step.network for step in run.snapshots}

    def move(iteration: int, n: int) -> None:
        draw(iteration, x[n], t[n], networks[iteration].probabilities(x[n]))

    moments = list(networks)
    play(
        picture,
        move,
        iteration=choice("iteration", moments[len(moments) // 10], moments),
        n=slider("test image", 0, 0, len(x) - 1),
    )
