"""Controls around the figures. Each function shows its widget under the running cell."""

from nnlib.widgets.backwards import error_backwards
from nnlib.widgets.lessons import (
    downhill,
    match_the_curve,
    move_the_boundary,
    one_weight,
    row_and_column,
    scrub,
    softmax_bars,
)
from nnlib.widgets.live import progress, watch

__all__ = [
    "downhill",
    "error_backwards",
    "match_the_curve",
    "move_the_boundary",
    "one_weight",
    "progress",
    "row_and_column",
    "scrub",
    "softmax_bars",
    "watch",
]
