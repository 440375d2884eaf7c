"""Lessons 1 and 2: what single neurons, and a few together, can tell apart."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from nnlib.arrays import Array, ArrayLike
from nnlib.plots.picture import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED, SKY, Picture, Scene


def _pixel_plane(picture: Picture, pairs: ArrayLike, is_zero: ArrayLike) -> Axes:
    ticks, limits = range(0, 17, 4), (-1, 17)
    axes = picture.panel(111, "x₁: ink in the middle", "x₂: ink on the left", xlim=limits, ylim=limits, aspect="equal")
    axes.set(xticks=ticks, yticks=ticks)
    for wanted, name, marker, colour in (True, "zeros", "o", BLUE), (False, "ones", "^", RED):
        spots, counts = np.unique(np.asarray(pairs)[np.asarray(is_zero) == wanted], axis=0, return_counts=True)
        axes.scatter(spots[:, 0], spots[:, 1], 14 * np.sqrt(counts), colour, marker=marker, label=name)
    return axes


def two_pixels(pairs: ArrayLike, is_zero: ArrayLike) -> Picture:
    """Zeros and ones, each placed by two of its pixels."""
    picture = Picture(
        "Zeros gather at the top left of the plane of two pixels, and ones at the bottom right.", 5.4, 3.6
    )
    _pixel_plane(picture, pairs, is_zero).legend(loc="upper left", bbox_to_anchor=(1, 1))
    return picture


def boundary(pairs: ArrayLike, is_zero: ArrayLike) -> Scene:
    """The same plane, shaded where a neuron fires. Move it with w1, w2, b and a caption."""
    picture = Picture(
        "Zeros and ones by two pixels, with the half of the plane where the neuron fires shaded.", 5.8, 3.9
    )
    axes = _pixel_plane(picture, pairs, is_zero)
    shade = Polygon(np.zeros((4, 2)), facecolor=(SKY, 0.25), edgecolor=INK, linewidth=1.5, label="fires: y = 1")
    axes.add_patch(picture.moving(shade))
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))

    def move(w1: float, w2: float, b: float, caption: str) -> None:
        length = np.hypot(w1, w2)
        uphill = np.array([w1, w2]) / length if length else np.array([1.0, 0.0])
        reach = np.clip(-b / length, -50, 50) if length else (-50 if b > 0 else 50)
        nearest, along = reach * uphill, 100 * np.array([-uphill[1], uphill[0]])
        shade.set_xy([nearest - along, nearest + along, nearest + along + 100 * uphill, nearest - along + 100 * uphill])
        picture.say(caption)

    return Scene(picture, move)


def truth_tables(tables: dict[str, tuple[ArrayLike, ArrayLike]], alt: str, name: str = "x") -> Picture:
    """For each title, points in the unit square and their 0 or 1 answers."""
    picture = Picture(alt, 1.5 + 2.1 * len(tables), 2.3)
    grid = picture.add_gridspec(1, len(tables))
    for i, (title, (points, answers)) in enumerate(tables.items()):
        axes = picture.panel(grid[i], f"{name}₁", f"{name}₂", title, xlim=(-0.4, 1.4), ylim=(-0.4, 1.4), aspect="equal")
        axes.set(xticks=[0, 1], yticks=[0, 1])
        for answer, marker, colour in (1, "o", BLUE), (0, "^", RED):
            spots = np.asarray(points)[np.asarray(answers) == answer]
            axes.scatter(spots[:, 0], spots[:, 1], 130, colour, marker=marker, label=f"answer {answer}")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), markerscale=0.7)
    return picture


def sum_of_curves(x: Array, target: Array) -> Scene:
    """A curve to match. Move it with three curves, which it draws along with their sum, and a caption."""
    picture = Picture("A broad grey target curve, three thin sigmoids, and their sum as a bold line.", 7.4, 3.2)
    axes = picture.panel(111, "input x", "output", xlim=(x[0], x[-1]), ylim=(-3.2, 3.2))
    axes.plot(x, target, color=GREY, alpha=0.35, linewidth=8, label="target")
    styles = zip("ABC", (GREEN, ORANGE, PURPLE), ("--", "-.", ":"), strict=True)
    parts = [axes.plot([], [], dashes, color=colour, label=f"sigmoid {name}")[0] for name, colour, dashes in styles]
    parts += axes.plot([], [], color=BLUE, linewidth=2.5, label="their sum")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    for part in parts:
        picture.moving(part)

    def move(curves: Array, caption: str) -> None:
        for line, y in zip(parts, [*curves, curves.sum(axis=0)], strict=True):
            line.set_data(x, y)
        picture.say(caption)

    return Scene(picture, move)
