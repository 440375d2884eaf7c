"""More hands than the 13 that wrote scikit-learn's digits: invented pen paths, and bent copies of real digits."""

from functools import cache

import numpy as np
from scipy import interpolate, ndimage

from nnlib import checks
from nnlib.arrays import Array, Labels
from nnlib.handwriting.redrawing import redraw
from nnlib.handwriting.styles import STYLES

POINTS = 96  # along a path: close enough together for the standard pen to leave no gap
SHAKE, BEND, WAIST = 0.65, 0.45, 0.6  # how far a hand typically moves a point in each way, on the grid from 0 to 9


@cache
def parse(style: str) -> tuple[Array, list[Array]]:
    """A style's points, (K, 2), and for each stroke a matrix that turns them into a smooth curve."""
    names = sorted(set(style.replace(",", "").split()))
    points = np.array([[int(figure) for figure in name] for name in names], dtype=float)
    strokes = [[names.index(name) for name in stroke.split()] for stroke in style.split(",")]
    steps = [np.hypot(*np.diff(points[stroke], axis=0).T) for stroke in strokes]
    curves = []
    for stroke, step in zip(strokes, steps, strict=True):
        spline = interpolate.CubicSpline(np.append(0, step.cumsum()), np.eye(len(names))[stroke], bc_type="natural")
        curves.append(spline(np.linspace(0, step.sum(), int(POINTS * step.sum() / sum(map(sum, steps)) + 1.01))))
    return points, curves


def write(style: str, count: int, rng: np.random.Generator, untidiness: float = 1) -> list[Array]:
    """The strokes of `count` digits in one style, each in a different hand. A stroke is (count, points, 2)."""
    points, curves = parse(style)
    mess = untidiness * rng.uniform(0.4, 1.4, (count, 1, 1))
    points = points - 4.5 + mess * rng.normal(0, SHAKE, (count, *points.shape))  # a hand shakes,
    u, v = points[..., :1] / 4.5, points[..., 1:] / 4.5
    for bend in (u * v, u * u, v * v, np.cos(2 * v), np.sin(3 * v) / 2):  # makes some parts larger than others,
        points = points + mess * bend * rng.normal(0, BEND, (count, 1, 2))
    points[..., 1:] += mess * (1 - v * v) * rng.normal(0, WAIST, (count, 1, 1))  # has a high or a low waist,
    width = 0.7 * np.exp(mess * rng.normal(0, 0.22, (count, 1, 1)))  # writes wide or narrow,
    x, y = width * points[..., :1], points[..., 1:]
    lean, tilt = mess * rng.normal(0, 0.17, (2, count, 1, 1))  # and leans
    points = np.concatenate([x - lean * y, y + tilt * x], axis=-1)
    return [curve @ points for curve in curves]


def invent_digits(each: int, seed: int = 0) -> tuple[Array, Labels]:
    """`each` new images of each digit, as 64 pixels, and their labels."""
    checks.whole(each, "each")
    rng = np.random.default_rng(checks.seed(seed))
    images = []
    for styles in STYLES.values():
        counts = rng.multinomial(each, np.full(len(styles), 1 / len(styles)))
        for style, count in zip(styles, counts, strict=True):
            if count:
                images.append(redraw(np.concatenate(write(style, count, rng), axis=1)))
    return np.concatenate(images), np.repeat(list(STYLES), each)


def bend_digits(x: Array, rng: np.random.Generator) -> Array:
    """A copy of each 8 x 8 image, slightly shifted, stretched and turned."""
    grid = np.mgrid[:8, :8].reshape(2, 64)
    terms = np.vstack([np.ones(64), (grid - 3.5) / 3.5])
    moved = grid + rng.normal(0, [[0.15, 0.15, 0.3], [0.25, 0.4, 0.3]], (len(x), 2, 3)) @ terms
    which = np.broadcast_to(np.arange(len(x))[:, None], (len(x), 64))
    where = [which, moved[:, 0].clip(0, 7), moved[:, 1].clip(0, 7)]
    blurred = ndimage.map_coordinates(x.reshape(-1, 8, 8), where, order=1)
    return (1.2 * blurred - rng.uniform(0, 2.5, (len(x), 1))).clip(0, 16)  # restores the contrast, at varied weights
