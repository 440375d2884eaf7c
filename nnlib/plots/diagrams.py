"""Neurons as circles and weights as lines."""

from collections.abc import Sequence
from itertools import pairwise, product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, FancyBboxPatch
from matplotlib.text import Text

from nnlib.plots.picture import BLUE, GREY, INK, PALE, RED, Picture, Scene

Point = tuple[float, float]
FILL = "#E3F1FA"


def _sheet(alt: str, width: float, height: float) -> tuple[Picture, Axes]:
    """A blank picture whose coordinates are inches."""
    picture = Picture(alt, width, height)
    axes = picture.panel(xlim=(0, width), ylim=(0, height), aspect="equal")
    axes.set_axis_off()
    return picture, axes


def _write(axes: Axes, at: Point, words: str, colour: str = INK, size: float = 11, backed: bool = False) -> Text:
    box = {"facecolor": "white", "edgecolor": "none", "pad": 1.5} if backed else None
    return axes.text(*at, words, ha="center", va="center", fontsize=size, color=colour, bbox=box, zorder=4)


def _node(axes: Axes, at: Point, words: str = "", radius: float = 0.3, fill: str = FILL) -> None:
    axes.add_patch(Circle(at, radius, facecolor=fill, edgecolor=INK, zorder=3))
    _write(axes, at, words)


def _along(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def _arrow(axes: Axes, start: Point, end: Point, words: str = "", gap: float = 22, colour: str = GREY) -> None:
    style = {"arrowstyle": "-|>", "color": colour, "shrinkA": gap, "shrinkB": gap, "linewidth": 1.3}
    axes.annotate("", end, start, arrowprops=style)
    if words:
        _write(axes, _along(start, end, 0.33 if start[1] != end[1] else 0.45), words, BLUE, backed=True)


def neuron() -> Picture:
    alt = (
        "Inputs x1 and x2 are multiplied by weights w1 and w2 and added to a bias b. "
        "The sum a goes through h to give y."
    )
    picture, axes = _sheet(alt, 6.6, 2.5)
    total, bend = (3.2, 1.4), (4.7, 1.4)
    for at, name, weight in ((0.7, 2.1), "x₁", "× w₁"), ((0.7, 0.7), "x₂", "× w₂"):
        _node(axes, at, name, fill="white")
        _arrow(axes, at, total, weight)
    _node(axes, total, "a")
    _node(axes, bend, "h")
    _node(axes, (6.1, 1.4), "y", fill="white")
    _write(axes, (3.2, 2.35), "+ b", BLUE)
    _arrow(axes, (3.2, 2.2), (3.2, 1.72), gap=0)
    _arrow(axes, total, bend)
    _arrow(axes, bend, (6.1, 1.4))
    for x, words in (0.7, "inputs"), (3.2, "add up"), (4.7, "decide"), (6.1, "output"):
        _write(axes, (x, 0.15), words, GREY)
    return picture


def xor_network() -> Picture:
    picture, axes = _sheet("Two inputs feed the neurons 'either' and 'both', which feed one output neuron.", 6.4, 2.9)
    x1, x2, either, both, out = (0.5, 2.2), (0.5, 0.7), (3.1, 2.2), (3.1, 0.7), (5.6, 1.45)
    for at, name in (x1, "x₁"), (x2, "x₂"):
        _node(axes, at, name, fill="white")
        _arrow(axes, at, either, "× 1")
        _arrow(axes, at, both, "× 1")
    for at, name, note, above in (
        (either, "z₁", "either on? (b = −0.5)", 0.52),
        (both, "z₂", "both on? (b = −1.5)", -0.52),
    ):
        _node(axes, at, name)
        _write(axes, (at[0], at[1] + above), note)
    _node(axes, out, "y")
    _write(axes, (out[0], out[1] - 0.55), "(b = −0.5)")
    _arrow(axes, either, out, "× 1")
    _arrow(axes, both, out, "× −1")
    return picture


def layers(softmax: bool = False) -> Picture:
    """The 64-50-10 network, ending in scores or in probabilities."""
    ending = ", and softmax turns the scores into 10 probabilities." if softmax else "."
    picture, axes = _sheet(
        f"64 pixels feed 50 hidden neurons, which feed 10 scores{ending}", 7.6 if softmax else 6, 3.7
    )
    heights = [[3.4, 3.0, 2.6, 2.2, 1.4, 1.0], [3.2, 2.8, 2.4, 1.6, 1.2], list(np.linspace(3.4, 1.0, 10))]
    columns = [[(x, y) for y in ys] for x, ys in zip((0.6, 2.8, 5.0), heights, strict=True)]
    for left, right in pairwise(columns):
        for start, end in product(left, right):
            axes.plot(*zip(start, end, strict=True), color="#BBBBBB", linewidth=0.6)
    for column, radius, fill in zip(columns, (0.13, 0.15, 0.11), ("white", FILL, FILL), strict=True):
        for at in column:
            _node(axes, at, radius=radius, fill=fill)
    for at in (0.6, 1.8), (2.8, 2.0):
        _write(axes, at, "⋮", size=14)
    for x, words in (
        (0.6, "64 pixels\nX"),
        (2.8, "50 hidden neurons\nZ = h(XW₀ + b₀)"),
        (5.0, "10 scores\nS = ZW₁ + b₁"),
    ):
        _write(axes, (x, 0.4), words)
    for x, words in (1.7, "W₀\n64 × 50"), (3.9, "W₁\n50 × 10"):
        _write(axes, (x, 2.2), words, BLUE, backed=True)
    for digit, (x, y) in enumerate(columns[-1]):
        if softmax:
            axes.plot([x, 6.8], [y, y], color="#BBBBBB", linewidth=0.8)
            _node(axes, (6.8, y), radius=0.11, fill="white")
        _write(axes, (7.1 if softmax else 5.3, y), str(digit), size=10)
    if softmax:
        axes.add_patch(FancyBboxPatch((5.72, 0.95), 0.36, 2.5, "round,pad=0.06", fc=FILL, ec=INK, zorder=3))
        _write(axes, (5.9, 2.2), "softmax").set_rotation(90)
        _write(axes, (6.8, 0.4), "10 probabilities\nY = softmax(S)")
    return picture


def chain(names: Sequence[str], slopes: Sequence[float]) -> Picture:
    """Quantities in a row, each arrow marked with the factor by which it passes a nudge on."""
    alt = (
        f"The chain {', '.join(names)}. A nudge is multiplied at each link, by {', '.join(f'{s:.3f}' for s in slopes)}."
    )
    picture, axes = _sheet(alt, 6.6, 1.2)
    places = [(x, 0.45) for x in np.linspace(0.5, 6.1, len(names))]
    for at, name in zip(places, names, strict=True):
        _node(axes, at, name)
    for (start, end), slope in zip(pairwise(places), slopes, strict=True):
        _arrow(axes, start, end)
        _write(axes, (_along(start, end, 0.5)[0], 0.75), f"× {slope:.3f}".replace("-", "−"), BLUE)
    return picture


def tiny_network() -> Scene:
    """A 2-2-2 network. Move it with six node values, six node notes, eight edge labels, the lit layer and a caption."""
    picture, axes = _sheet("A network of two inputs, two hidden neurons and two outputs, with its numbers.", 7.8, 3.9)
    columns = [[(x, 2.95), (x, 1.15)] for x in (0.6, 3.9, 7.1)]
    edges = [edge for left, right in pairwise(columns) for edge in product(left, right)]
    nodes = [at for column in columns for at in column]
    trimmed = [(_along(a, b, 0.125), _along(a, b, 0.875)) for a, b in edges]
    lines = [picture.moving(axes.plot(*zip(*edge, strict=True))[0]) for edge in trimmed]
    for at in nodes:
        _node(axes, at, radius=0.38)
    for x, words in (0.6, "inputs x"), (3.9, "hidden outputs z"), (7.1, "probabilities y"):
        _write(axes, (x, 0.1), words, GREY)
    values = [picture.moving(_write(axes, at, "")) for at in nodes]
    notes = [picture.moving(_write(axes, (x, y + (0.58 if y > 2 else -0.58)), "", RED)) for x, y in nodes]
    labels = [
        picture.moving(_write(axes, _along(a, b, 0.5 if a[1] == b[1] else 0.31), "", size=10, backed=True))
        for a, b in edges
    ]

    def move(
        in_nodes: Sequence[str], by_nodes: Sequence[str], on_edges: Sequence[str], lit: int | None, caption: str
    ) -> None:
        for text, words in zip([*values, *notes, *labels], [*in_nodes, *by_nodes, *on_edges], strict=True):
            text.set_text(words.replace("-", "−"))
        for i, (line, label) in enumerate(zip(lines, labels, strict=True)):
            is_lit = i // 4 == lit
            line.set(color=RED if is_lit else PALE, linewidth=2.2 if is_lit else 1.4)
            label.set_color(RED if is_lit else BLUE)
        picture.say(caption)

    return Scene(picture, move)
