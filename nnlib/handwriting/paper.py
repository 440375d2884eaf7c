"""First impressions of a picture: which is the paper, how noisy it is, and what lies at its edges."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage, spatial

from nnlib.handwriting.grids import Grid, resized, scaled


def noise_level(grey: Grid) -> float:
    """The spread of the noise, judged from the quietest quarter of the steps between neighbouring pixels."""
    steps = np.abs(np.diff(grey[:: 1 + len(grey) // 50].ravel(), prepend=0))
    return 2.2 * float(np.quantile(steps, 0.25))


def thumbnail(grey: Grid) -> Grid:
    return scaled(grey, 64 / max(grey.shape), Image.Resampling.BOX)


def rim(grid: NDArray) -> NDArray:
    return np.concatenate([grid[0], grid[-1], grid[:, 0], grid[:, -1]])


def fine_marks(grey: Grid) -> tuple[float, float]:
    """How much fine detail is darker than its even surroundings, and how much is lighter."""
    grey = scaled(grey, min(800 / max(grey.shape), 1))
    around = ndimage.median_filter(thumbnail(grey), 7)
    unevenness = resized(ndimage.morphological_gradient(around, 7), grey.shape)
    detail = grey - resized(around, grey.shape)
    clear = (np.abs(detail) - unevenness - 6 * np.median(np.abs(detail[::3, ::3])) - 0.02).clip(0)
    dark, light = (float(clear[side].sum()) for side in (detail < 0, detail > 0))
    return (dark, light) if max(dark, light) > 0.5 else (0, 0)


def looks_dark(grey: Grid) -> bool:
    """With no fine detail to go by, the paper is what fills most of the picture, or else its rim and corners."""
    share = np.mean(grey < (grey.min() + grey.max()) / 2)
    if abs(share - 0.5) > 0.18 and len(grey) < 2.5 * grey.shape[1]:  # a 1 can fill a narrow picture
        return bool(share > 0.5)
    return bool(rim(grey).mean() + grey[[0, 0, -1, -1], [0, -1, 0, -1]].mean() < 2 * grey.mean())


def is_silhouette(grey: Grid, light: bool) -> bool:
    """Is this an irregular shape in one tone on another? Then a gap in it is a gap, not writing on a sheet."""
    levels = scaled(grey, 64 / max(grey.shape), Image.Resampling.NEAREST)
    levels = (levels - levels.min()) / max(np.ptp(levels), 1e-6)
    shape = ndimage.binary_fill_holes((levels > 0.5) == light)
    if np.mean(np.abs(levels - 0.5) > 0.4) < 0.6 or rim(shape).mean() > 0.4 or not shape.any():
        return False
    corners = np.argwhere(shape)[:, None] + [(0, 0), (0, 0.1), (0.1, 0)]  # so that even a line has an area
    return bool(shape.sum() < 0.97 * spatial.ConvexHull(corners.reshape(-1, 2)).volume)


def is_light_on_dark(grey: Grid, dark: float, light: float) -> bool:
    """Decide by the amounts of dark and light fine marks, unless the picture is one bold shape."""
    guess = looks_dark(grey)
    if (dark != light and (light > dark) == guess) or is_silhouette(grey, guess):
        return guess
    if dark != light:
        return light > dark
    return guess and bool(np.quantile(grey[::3, ::3], 0.4) < 0.3)  # paper in shadow is grey, not black


def has_clear_rim(grey: Grid) -> bool:
    """Is there evenly lit paper nearly all the way round? Then nothing dark is a shadow or a table."""
    grey = thumbnail(grey)
    return bool(np.quantile(rim(grey), 0.03) > grey.max() - 0.25 * np.ptp(grey))


def is_cropped(grey: Grid) -> bool:
    """Is whatever is dark at the picture's edge writing with no margin, and not a shadow or a table?"""
    small = thumbnail(grey)
    if ndimage.morphological_gradient(small, 7).max() < max(0.6 * np.ptp(small), 0.1):
        return False
    edges = grey[:: 1 + max(grey.shape) // 400, :: 1 + max(grey.shape) // 400]
    reach, middle = 1 + max(edges.shape) // 30, (edges.min() + edges.max()) / 2
    top, bottom, left, right = (side[:reach] < middle for side in (edges, edges[::-1], edges.T, edges.T[::-1]))
    spans = (top.any() and bottom.any()) or (left.any() and right.any())
    narrow = len(grey) > 2.5 * grey.shape[1]
    lined = any(side[0].mean() > 0.98 for side in (top, bottom, left, right))
    dim = small < small.max() - 0.35 * np.ptp(small)
    broad = ndimage.minimum_filter(dim, (min(28, int(0.7 * len(small)) + 1), 28), mode="constant").any()
    return bool(spans and (narrow or not (lined or broad)))
