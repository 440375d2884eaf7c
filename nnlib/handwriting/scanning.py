"""The whole way from a picture to the network's input."""

from typing import NamedTuple

import numpy as np

from nnlib.arrays import Array
from nnlib.handwriting.grids import Grid, Mask
from nnlib.handwriting.ink import find_ink
from nnlib.handwriting.marks import Mark, find_digits
from nnlib.handwriting.opening import Source, open_grey
from nnlib.handwriting.redrawing import centre_line, redraw


class Page(NamedTuple):
    """A picture at each stage of being scanned."""

    grey: Grid
    ink: Mask
    lines: list[list[Mark]]
    pixels: Array  # (N, 64)

    @property
    def digits(self) -> list[Mark]:
        return [digit for line in self.lines for digit in line]


def scan_ink(grey: Grid, ink: Mask) -> Page:
    """The stages after the ink is known. A blank page has no lines."""
    lines = find_digits(ink)
    pixels = [redraw(centre_line(digit.ink)) for line in lines for digit in line]
    return Page(grey, ink, lines, np.reshape(pixels, (-1, 64)))


def scan_page(source: Source) -> Page:
    """Like scan, but keep the stages on the way."""
    grey = open_grey(source)
    page = scan_ink(grey, find_ink(grey))
    if not page.lines:
        raise ValueError("This picture looks blank: no digit was found in it. Try larger or darker writing.")
    return page


def scan(source: Source) -> Array:
    """Every digit in a picture, in reading order, as 64 pixels from 0 to 16: (N, 64).

    The source is a file name, a file opened with "rb", or a Pillow image.
    """
    return scan_page(source).pixels
