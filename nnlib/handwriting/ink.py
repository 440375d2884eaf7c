"""Tell ink from paper, whatever their colours and however the light falls."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from nnlib.handwriting.grids import TOUCHING, Grid, Mask, pooled, resized, scaled
from nnlib.handwriting.paper import (
    fine_marks,
    has_clear_rim,
    is_cropped,
    is_light_on_dark,
    is_only_noise,
    looks_dark,
    noise_level,
    rim,
)
from nnlib.handwriting.redrawing import pen_width
from nnlib.handwriting.rules import without_rules

FAINTEST = 0.04  # the share of the paper's light that a mark must take away
TINY = 64  # pixels; a picture no longer than this has no room for anything but writing


def find_ink(grey: Grid) -> Mask:
    """True wherever there is writing. A small picture is enlarged first."""
    noise, tiny = noise_level(grey), max(grey.shape) <= TINY
    zoom = max(min((112 if tiny else 360) / max(grey.shape), 14 if tiny else 2), 1)
    if tiny and is_only_noise(grey):
        return np.zeros(grey.shape, dtype=bool)
    if zoom > 1:
        grey = scaled(grey, zoom, Image.Resampling.BICUBIC).clip(grey.min(), grey.max())
    dark, light = (0.0, 0.0) if tiny else fine_marks(grey)
    if looks_dark(grey) if tiny else is_light_on_dark(grey, dark, light):
        grey = np.float32(1) - grey / np.float32(2)  # halved, as on near-black paper noise would look like ink
    if tiny:
        paper = np.quantile(grey, 0.9, keepdims=True)
        return threshold(darkness(grey, paper), np.float32(FAINTEST + min(3 * noise, 0.12)))

    if noise > 0.002:
        grey = ndimage.gaussian_filter(grey, 0.8 * zoom, truncate=2.5)
    cropped = is_cropped(grey)
    widest = max(grey.shape) // (2 if cropped or has_clear_rim(grey) else 9 if dark or light else 4)

    # A first, quick look finds the pen. Anything much broader can then be put down to shadow.
    scale = min(900 / max(grey.shape), 1)
    ink = ink_narrower_than(int(scale * widest), scaled(grey, scale), cropped)
    broad = max(5 * typical_pen(ink) / scale, max(grey.shape) / 60) if ink.any() else widest
    return ink_narrower_than(int(min(broad, widest)), grey, cropped)


def darkness(grey: Grid, paper: Grid) -> Grid:
    """The share of the light that is missing. A shadow dims ink and paper alike, so it cancels."""
    return ((paper - grey) / (np.maximum(paper, 0.55 * paper.max()) + np.float32(0.1))).clip(0)


def ink_narrower_than(width: int, grey: Grid, cropped: bool) -> Mask:
    width = max(width, 3) | 1
    levels = (grey * 255).astype(np.uint8)
    levels = np.pad(levels, 1, constant_values=levels.max()) if cropped else np.pad(levels, 1, "edge")
    # Spreading the light and shrinking it back wipes out narrow marks, and leaves a shadow's edge where it was.
    levels = np.pad(levels, width // 2, "edge")
    inside = slice(width // 2 + 1, -(width // 2) - 1)
    paper = ndimage.grey_closing(levels, width)[inside, inside] / np.float32(255)
    dark = darkness(grey, paper)

    # Grain and noise are dark too, so a mark must stand out from most of its neighbourhood.
    sample = scaled(dark, 96 / max(dark.shape), Image.Resampling.NEAREST)
    grain = ndimage.maximum_filter(ndimage.median_filter(sample[::2, ::2], 7), 5)
    most = (1.5 if has_clear_rim(grey) else 5) * float(np.quantile(sample, 0.2))  # in even light, grain is even
    most = min(most, FAINTEST if cropped else 1)  # or a thick stroke would count as grain
    grain = resized(grain.clip(0, np.float32(most)), dark.shape)
    dark = (dark - grain).clip(0)
    floor = FAINTEST + np.minimum(1.2 * grain, 0.25)
    dark, ruled = without_rules(dark, floor, cropped)
    marks, count = ndimage.label(threshold(dark, floor, weakest=0.45 if ruled else 0.2), TOUCHING)
    writing = ~is_shadow(marks, count, grey, paper)
    writing[0] = False
    if ruled and not cropped:  # a rule that soon leaves the picture was too short to be rubbed out
        writing[rim(marks)] = writing[rim(marks[3:-3, 3:-3])] = False
    return writing[marks]


def is_shadow(marks: NDArray[np.int32], count: int, grey: Grid, paper: Grid) -> Mask:
    """The corner of a shadow is narrow too. But it has an edge on two sides only, and a stroke has one all round."""
    ink = marks > 0
    y, x = np.nonzero(ink[2:-2, 2:-2] & ~(ink[1:-3, 2:-2] & ink[3:-1, 2:-2] & ink[2:-2, 1:-3] & ink[2:-2, 3:-1]))
    around = y + np.array([[2], [2], [2], [0], [4]]), x + np.array([[2], [0], [4], [2], [2]])
    no_edge = np.ptp(grey[around], axis=0) < 0.7 * np.ptp(paper[around], axis=0)
    return np.bincount(marks[y + 2, x + 2], no_edge - 0.2, count + 1) > 0


def threshold(dark: Grid, floor: Grid | np.float32, weakest: float = 0.2) -> Mask:
    """Keep what is dark compared with the darkest ink nearby, so that a bold pen doesn't drown a faint one.

    Somewhere, each mark must be well above the floor, and reach the `weakest` share of the usual ink's darkness.
    """
    block = 1 + max(dark.shape) // 100
    nearby = resized(ndimage.maximum_filter(pooled(dark, block), 9), dark.shape)
    ink = dark > np.maximum(0.42 * nearby, floor)
    marks, count = ndimage.label(ink, TOUCHING)
    sure = np.zeros(count + 1, dtype=bool)
    usual = np.quantile(dark[ink], 0.8) if count else 0
    sure[marks[ink & (dark > np.maximum(1.6 * floor, weakest * usual))]] = True
    return sure[marks]


def typical_pen(ink: Mask) -> float:
    """The pen's width, by a vote of the marks in which a long stroke counts for most, and a speck for nothing."""
    marks, _ = ndimage.label(ink, TOUCHING)
    areas = np.bincount(marks[ink])
    boxes = ndimage.find_objects(marks)
    largest = np.argsort(areas)[:0:-1][:50]
    pens = np.array([pen_width(marks[boxes[mark - 1]] == mark) for mark in largest])
    lengths = areas[largest] / pens
    return float(np.quantile(pens, 0.7, weights=(lengths - 2 * pens).clip(1e-3), method="inverted_cdf"))
