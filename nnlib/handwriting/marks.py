"""Gather the marks of ink into digits, and put the digits in reading order."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, spatial

from nnlib.handwriting.grids import TOUCHING, Mask
from nnlib.handwriting.redrawing import pen_width

MAX_MARKS = 2000
SMALLEST = 8  # pixels; a digit less tall than the network's own 8 x 8 can't be read


@dataclass(eq=False)
class Mark:
    """Some ink, and the row and column of the picture where its box starts."""

    ink: Mask
    top: int
    left: int

    def __post_init__(self) -> None:
        self.height, self.width = self.ink.shape
        self.bottom, self.right = self.top + self.height, self.left + self.width
        self.size = max(self.ink.shape)
        self.pen = pen_width(self.ink)

    @cached_property
    def outline(self) -> NDArray[np.intp]:
        return np.argwhere(self.ink & ~ndimage.binary_erosion(self.ink)) + (self.top, self.left)

    def gap(self, other: Self) -> float:
        return float(spatial.KDTree(self.outline).query(other.outline)[0].min())

    def joined(self, other: Self) -> "Mark":
        top, left = min(self.top, other.top), min(self.left, other.left)
        ink = np.zeros((max(self.bottom, other.bottom) - top, max(self.right, other.right) - left), dtype=bool)
        for part in (self, other):
            ink[part.top - top : part.bottom - top, part.left - left : part.right - left] |= part.ink
        return Mark(ink, top, left)


def find_digits(ink: Mask) -> list[list[Mark]]:
    """The lines of writing from top to bottom, each with its digits from left to right."""
    marks = find_marks(ink, ink)
    if marks and usual_height(marks, 0.75) > max(30, 12 * pen_width(ink)):  # a fine pen skips, so bridge small gaps
        marks = find_marks(ink, ndimage.maximum_filter(ink, 4))
    marks = [mark for mark in marks if not is_scenery(mark, ink.shape)]
    if not (strokes := [mark for mark in marks if could_be_digit(mark, ink.shape)]):
        return []
    height = usual_height(strokes, 0.75)  # on the tall side, as some strokes are only parts of digits
    marks = join_strokes([mark for mark in marks if mark.size > max(0.12 * height, 1.3 * mark.pen)], height)
    if not (digits := [mark for mark in marks if could_be_digit(mark, ink.shape)]):
        return []
    height = usual_height(digits, 0.5)
    return in_lines([digit for digit in digits if digit.height > 0.4 * height])


def find_marks(ink: Mask, reach: Mask) -> list[Mark]:
    """The ink in each connected part of `reach`."""
    labels, _ = ndimage.label(reach, TOUCHING)
    labels *= ink
    boxes = {n: box for n, box in enumerate(ndimage.find_objects(labels), 1) if max(labels[box].shape) > 3}
    if len(boxes) > MAX_MARKS:
        raise ValueError(f"This picture has more than {MAX_MARKS:,} separate marks. Crop it to the digits you want.")
    return [Mark(labels[box] == n, box[0].start, box[1].start) for n, box in boxes.items()]


def is_scenery(mark: Mark, shape: tuple[int, ...]) -> bool:
    """The edge of a sheet, or some other line far too long and thin for handwriting."""
    return mark.size > 0.5 * max(shape) and mark.width > 8 * mark.height and mark.width > 0.8 * shape[0]


def could_be_digit(mark: Mark, shape: tuple[int, ...]) -> bool:
    """Not a speck, a blot or a dash."""
    close_up = mark.height > 0.6 * max(shape) and (mark.ink.mean() < 0.9 or mark.height > 1.5 * mark.width)
    stroke_like = mark.size > 3 * mark.pen or close_up
    flat = mark.width > (4 if mark.size > 12 * mark.pen else 1.7) * mark.height
    return stroke_like and not flat and mark.height >= max(SMALLEST, min(shape) / 100)


def usual_height(marks: list[Mark], share: float) -> float:
    """The height that this share of the ink is within. Counting marks instead would let a crowd of specks win."""
    heights, votes = [mark.height for mark in marks], [mark.ink.sum() for mark in marks]
    return float(np.quantile(heights, share, weights=votes, method="inverted_cdf"))


def join_strokes(marks: list[Mark], height: float) -> list[Mark]:
    """Join the strokes that make one digit, the nearest first."""
    boxes = np.array([(mark.top, mark.left, mark.bottom, mark.right) for mark in marks]).reshape(-1, 4)
    pairs = []
    for i, mark in enumerate(marks):
        apart = np.maximum(boxes[:i, :2] - boxes[i, 2:], boxes[i, :2] - boxes[:i, 2:]).max(axis=1)
        pairs += [(mark.gap(marks[j]), i, j) for j in np.flatnonzero(apart < 0.35 * height)]
    owners = list(marks)
    for gap, i, j in sorted(pairs):
        a, b = owners[i], owners[j]
        if a is not b and belong_together(a, b, gap, height if len(marks) > 3 else np.inf):
            both = a.joined(b)
            owners = [both if owner in (a, b) else owner for owner in owners]
    return list(dict.fromkeys(owners))


def belong_together(a: Mark, b: Mark, gap: float, usual: float) -> bool:
    height = max(a.bottom, b.bottom) - min(a.top, b.top)
    width = max(a.right, b.right) - min(a.left, b.left)
    shared = (a.width + b.width - width) / min(a.width, b.width)  # how much of the narrower is above or below the other
    shorter = min(a.height, b.height) / height
    if height > 1.5 * usual or width > max(1.4 * height, a.width, b.width):
        return False
    if shorter > 0.85 or (shorter > 0.75 and width > 0.8 * height):  # side by side, and each as tall as a digit
        return gap < 0.08 * height and (shared > 0.4 or width < 0.8 * height)
    if shorter < 0.35:  # the hat of a 5, or the foot of a 1
        small = min(a, b, key=lambda mark: mark.height)
        reach = 0.1 if small.size < 0.2 * height else 0.3 if shared > 0 else 0.2  # a clump of specks is no hat
        return gap < reach * height
    if a.height + b.height < height:  # one above the other: on different lines, unless both are too short
        return gap < (0.25 if 0.8 < height / usual < 1.15 else 0.09) * height
    return gap < (0.25 if shared > 0.3 else 0.14) * height


def in_lines(digits: list[Mark]) -> list[list[Mark]]:
    """Each digit carries on the line whose last digit is most nearly level with it, so a line may slope."""
    lines: list[list[Mark]] = []
    for digit in sorted(digits, key=lambda digit: digit.left + digit.right):
        shared = [min(line[-1].bottom, digit.bottom) - max(line[-1].top, digit.top) for line in lines]
        if max(shared, default=0) > 0.2 * digit.height:
            lines[np.argmax(shared)].append(digit)
        else:
            lines.append([digit])
    steps = [(b.top + b.bottom - a.top - a.bottom, 2 * (b.left - a.left)) for line in lines for a, b in pairwise(line)]
    slope = sum(down for down, _ in steps) / max(sum(across for _, across in steps), 1)
    return sorted(lines, key=lambda line: np.mean([(d.top + d.bottom) / 2 - slope * d.left for d in line]))
