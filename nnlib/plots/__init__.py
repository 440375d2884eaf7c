"""The lessons' figures: arrays in, a Picture out. The extras import theirs from modules of their own."""

from nnlib.plots.charts import bars, curves, histograms, side_by_side
from nnlib.plots.descent import contours, paths, rise_over_run
from nnlib.plots.diagrams import chain, layers, neuron, xor_network
from nnlib.plots.images import detector, digit_and_numbers, gallery, hidden_weights
from nnlib.plots.matrices import equation
from nnlib.plots.neurons import truth_tables, two_pixels
from nnlib.plots.picture import Picture
from nnlib.plots.training import confusion, two_runs

__all__ = [
    "Picture",
    "bars",
    "chain",
    "confusion",
    "contours",
    "curves",
    "detector",
    "digit_and_numbers",
    "equation",
    "gallery",
    "hidden_weights",
    "histograms",
    "layers",
    "neuron",
    "paths",
    "rise_over_run",
    "side_by_side",
    "truth_tables",
    "two_pixels",
    "two_runs",
    "xor_network",
]
