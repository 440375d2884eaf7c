"""First impressions of a picture: which is the paper, how noisy it is, and what lies at its edges."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from nnlib.handwriting.grids import Grid, resized, scaled


def noise_level(grey: Grid) -> float:
    """The spread of the noise, judged from the quietest quarter of the steps between neighbouring pixels."""
    steps = np.abs(np.diff(grey[:: 1 + len(grey) // 50].ravel(), prepend=0))
    return 2.2 * float(np.quantile(steps, 0.25))


def is_only_noise(grey: Grid) -> bool:
    """In faint writing, a pixel is like the one below it. In faint noise it isn't."""
    return bool(np.ptp(grey) < 0.25 and len(grey) > 1 and np.diff(grey, axis=0).var() > 1.5 * grey.var())


def thumbnail(grey: Grid) -> Grid:
    return scaled(grey, 64 / max(grey.shape), Image.Resampling.BOX)


def tones(grey: Grid, size: int) -> Grid:
    """A sample of the picture, `size` pixels long, stretched so that its darkest is 0 and its lightest is 1."""
    sample = scaled(grey, size / max(grey.shape), Image.Resampling.NEAREST)
    return (sample - sample.min()) / max(np.ptp(sample), np.float32(1e-6))


def rim(grid: NDArray) -> NDArray:
    return np.concatenate([grid[0], grid[-1], grid[:, 0], grid[:, -1]])


def fine_marks(grey: Grid) -> tuple[float, float]:
    """How much fine detail is darker than its even surroundings, and how much is lighter."""
    grey = scaled(grey, min(800 / max(grey.shape), 1))
    around = ndimage.median_filter(thumbnail(grey), 7)
    unevenness = resized(ndimage.morphological_gradient(around, 7), grey.shape)
    detail = grey - resized(around, grey.shape)
    noise = 6 * np.median(np.abs(detail[::3, ::3]))
    edge = max(grey.shape) // 20  # a sliver of paper between a stroke and the edge is no mark
    for side in detail, detail[::-1], detail.T, detail.T[::-1]:
        side[: min(edge, len(side) // 3)] = 0
    clear = (np.abs(detail) - unevenness - noise - 0.02).clip(0)
    dark, light = (float(clear[side].sum()) for side in (detail < 0, detail > 0))
    return (dark, light) if max(dark, light) > 0.5 else (0, 0)


def looks_dark(grey: Grid) -> bool:
    """With no fine detail to go by, the paper is what fills most of the picture, or else its rim and corners."""
    share = np.mean(grey < (grey.min() + grey.max()) / 2)
    if abs(share - 0.5) > 0.18 and len(grey) < 2.5 * grey.shape[1]:  # a 1 can fill a narrow picture
        return bool(share > 0.5)
    return bool(rim(grey).mean() + grey[[0, 0, -1, -1], [0, -1, 0, -1]].mean() < 2 * grey.mean())


def is_silhouette(grey: Grid, light: bool) -> bool:
    """Is this a curvy shape in one tone on another? Then a gap in it is a gap, not writing on a sheet."""
    levels = tones(grey, 64)
    shape = ndimage.binary_fill_holes((levels > 0.5) == light)
    if np.mean(np.abs(levels - 0.5) > 0.4) < 0.6 or rim(shape).mean() > 0.4 or not shape.any():
        return False
    turns = np.radians(np.arange(0, 180, 3))
    extents = np.ptp(np.argwhere(shape) @ [np.cos(turns), np.sin(turns)], axis=0) + 1
    return bool(shape.sum() < 0.8 * (extents[:30] * extents[30:]).min())  # a sheet would fill some rectangle


def is_dark_inside(grey: Grid) -> bool:
    """Is a little of the picture darker than all of its rim, shadows included, while none of it is lighter?"""
    small = thumbnail(grey)
    edge, step = rim(small), 0.1 * np.ptp(small)
    darker = np.argwhere(small < edge.min() - step)
    if not 0 < len(darker) < 0.2 * small.size or small.max() > edge.max() + step:
        return False
    fills_its_box = len(darker) > 0.7 * np.prod(np.ptp(darker, axis=0) + 1)  # as a blackboard on a wall would
    return not (fills_its_box and has_clear_rim(grey))


def is_light_on_dark(grey: Grid, dark: float, light: float) -> bool:
    """Decide by the amounts of dark and light fine marks, unless the picture is one bold shape."""
    if is_dark_inside(grey):
        return False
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
        return False  # nothing has a sharp edge
    levels = tones(grey, 400)
    reach = max(levels.shape) // 30
    top, bottom, left, right = sides = [side[:reach] for side in (levels, levels[::-1], levels.T, levels.T[::-1])]
    if min(max(top.min(), bottom.min()), max(left.min(), right.min())) > 0.5:
        return False  # the ink doesn't reach two opposite sides
    dim = levels < 0.7
    if len(grey) > 2.5 * grey.shape[1] and np.median(levels[dim]) < 0.25:
        return True  # a 1 can fill a narrow picture, but a shadow is paler than ink
    body = ndimage.minimum_filter(dim, 45, mode="constant")
    paler_than_ink = body.any() and np.median(levels[body]) > 0.12
    broad = ndimage.minimum_filter(dim, (min(175, int(0.7 * len(dim)) + 1), 175), mode="constant").any()
    return not (paler_than_ink or broad or any(side[0].max() < 0.6 for side in sides))
