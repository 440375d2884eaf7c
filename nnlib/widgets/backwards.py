"""Lesson 7's widget: an error goes backwards through a 2-2-2 network, one stage at a time."""

import numpy as np

from nnlib.arrays import Array
from nnlib.gradients import backprop
from nnlib.losses import softmax
from nnlib.network import Network
from nnlib.plots.diagrams import tiny_network
from nnlib.widgets.controls import choice, play, slider


def _products(left: Array, right: Array, results: Array) -> list[str]:
    return [f"{a:.2f} × {b:.2f} = {c:.2f}" for a, b, c in np.broadcast(left, right, results)]


def error_backwards() -> None:
    network = Network(np.array([[0.5, -1], [0.2, 0.8]]), np.zeros(2), np.array([[1, -1], [-0.5, 2]]), np.zeros(2))
    picture, draw = tiny_network()

    def move(stage: int, x1: float, right: int) -> None:
        x = np.array([x1, 2.0])
        _, z, scores = network.forward(x)
        slopes = backprop(network, x, right)
        delta0, delta1 = slopes.b0, slopes.b1  # for one image, a bias's slope is its neuron's delta
        sent_back = network.w1 * delta1
        stages = [
            (None, [], f"Forwards. Blue numbers are weights. The loss is {network.loss(x, right):.2f}."),
            (None, [], "Each output's δ is its probability, minus 1 for the right answer."),
            (
                1,
                _products(z[:, None], delta1, slopes.w1),
                "The slope along each weight is its input z × its neuron's δ.",
            ),
            (
                1,
                _products(network.w1, delta1, sent_back),
                "Each δ goes back: weight × δ, added up at each hidden neuron.",
            ),
            (None, [], "Multiply what came back by the sigmoid's slope, z(1 − z), to get the hidden δ."),
            (
                0,
                _products(x[:, None], delta0, slopes.w0),
                "The slope along each weight is its input x × its neuron's δ.",
            ),
        ]
        lit, working, caption = stages[stage]
        edges = [f"{w:.1f}" for w in [*network.w0.flat, *network.w1.flat]]
        if lit is not None:
            edges[4 * lit : 4 * lit + 4] = working
        notes = [""] * 6
        notes[4 + right] = "right answer"
        if stage >= 1:
            notes[4:] = [f"δ = {d:.2f}" for d in delta1]
        if stage >= 3:
            notes[2:4] = [
                [f"{back:.2f} comes back", f"δ = {back:.2f} × {out * (1 - out):.2f} = {d:.2f}", f"δ = {d:.2f}"][
                    stage - 3
                ]
                for back, out, d in zip(sent_back.sum(axis=1), z, delta0, strict=True)
            ]
        draw([f"{value:.2f}" for value in [*x, *z, *softmax(scores)]], notes, edges, lit, f"{stage}. {caption}")

    right = choice("right answer", 0, [("upper", 0), ("lower", 1)])
    play(picture, move, stage=slider("stage", 0, 0, 5), x1=slider("upper input", 1, -8, 8, 0.5), right=right)
