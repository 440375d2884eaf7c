"""Rub out the lines of ruled or squared paper, and keep the strokes that cross them."""

import numpy as np
from scipy import ndimage

from nnlib.handwriting.grids import Grid, Mask, pooled

STEEPEST = 0.18  # the slope of a line tilted by 10 degrees


def without_rules(dark: Grid, floor: Grid, cropped: bool) -> tuple[Grid, bool]:
    """The darkness that is left, and whether the paper was ruled."""
    block = 1 + max(dark.shape) // 420
    coarse = pooled(np.where(dark > floor / 2, dark, 0), block)
    if not (rules := count_rules(long_lines(coarse, 0.5 * coarse.shape[1]) > 0, cropped)):
        return dark, False
    across = long_lines(coarse, 0.3 * coarse.shape[1])  # shorter, so as to follow a page that curves

    # An upright line is a 1, unless it runs most of the way down the sheet and is about as pale as the rules.
    # A margin may be darker, but then it runs all the way.
    ruled = across[:, across.any(axis=0)] > 0
    fills_picture = rules < 3 or ruled.shape[1] > 0.97 * coarse.shape[1]
    sheet = len(coarse) - (0 if fills_picture else np.median(ruled.argmax(axis=0) + ruled[::-1].argmax(axis=0)))
    down = long_lines(coarse.T, (0.65 if rules > 5 else 0.9) * sheet)
    down[down > 2 * np.median(across[across > 0])] = 0
    if rules >= 3:
        down = np.maximum(down, long_lines(coarse.T, 0.95 * sheet))
    return rub_out(rub_out(dark, across, block).T, down, block).T, True


def count_rules(lines: Mask, cropped: bool) -> int:
    """The top of a 7 is a line too. But rules are thin, and run right across the picture or else are many."""
    lines = ndimage.maximum_filter1d(lines, 3, axis=0)
    stacked = np.count_nonzero(np.diff(lines, axis=0, prepend=False, append=False), axis=0) // 2
    if not stacked.any() or lines.sum() / stacked.sum() > 5 + max(lines.shape) / 45:
        return 0
    count, wide = int(np.quantile(stacked, 0.75)), lines.shape[1] > 1.6 * len(lines)
    from_side_to_side = np.mean(stacked > 0) > 0.97 and (wide or not cropped)
    return count if from_side_to_side or count >= (2 if wide else 4) else 0


def long_lines(coarse: Grid, length: float) -> Grid:
    """At each pixel, the darkness of the darkest unbroken, nearly level line of that length through it."""
    height, width = coarse.shape
    margin, columns = int(STEEPEST * width / 2) + 2, np.arange(width)
    thick = np.pad(ndimage.maximum_filter(coarse, 3), ((margin, margin), (0, 0)))
    lines = np.zeros_like(thick)
    for slope in np.linspace(-STEEPEST, STEEPEST, 2 * int(STEEPEST * length / 2.5) + 3):
        rows = (np.arange(len(thick))[:, None] + np.rint(slope * (columns - width / 2)).astype(int)) % len(thick)
        level = thick[rows, columns]
        likely = np.count_nonzero(level, axis=1) >= length
        found = ndimage.grey_opening(level[likely], (1, int(length) | 1), mode="constant")
        lines[rows[likely], columns] = np.maximum(lines[rows[likely], columns], found)
    return lines[margin : margin + height]


def rub_out(dark: Grid, lines: Grid, block: int) -> Grid:
    lines = ndimage.maximum_filter(lines, (1, 5)).repeat(block, 0).repeat(block, 1)[: len(dark), : dark.shape[1]]
    on_line = (dark > lines / 2) & (lines > 0)
    if not on_line.any():
        return dark
    thickness = round(int(on_line.sum()) / max(int((on_line[1:] & ~on_line[:-1]).sum()), 1))
    level = ndimage.grey_opening(ndimage.maximum_filter1d(dark, 3, axis=0), (1, 2 * thickness + 3))
    crossing = ndimage.grey_opening(dark, (thickness + 3, 1))
    return np.maximum(crossing, dark - np.minimum(1.2 * level, 1.5 * lines))
