"""Read anybody's handwriting: train_reader().predict(scan("note.jpg"))."""

from nnlib.handwriting.inventing import invent_digits
from nnlib.handwriting.reader import train_reader
from nnlib.handwriting.samples import photographed, written
from nnlib.handwriting.scanning import Page, scan, scan_page

__all__ = ["Page", "invent_digits", "photographed", "scan", "scan_page", "train_reader", "written"]
