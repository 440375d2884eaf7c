"""Reading the notebooks, and running code as a cell would."""

import linecache
from pathlib import Path

import nbformat
import numpy as np

import nnlib

ROOT = Path(__file__).parent.parent
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb")) + sorted(ROOT.glob("notebooks/extras/*.ipynb"))


def cells(notebook):
    return nbformat.read(notebook, as_version=4).cells


def code_cells(notebook, tag=None):
    code = [cell for cell in cells(notebook) if cell.cell_type == "code"]
    return [cell for cell in code if tag is None or tag in cell.metadata.get("tags", [])]


def define(source, names=None):
    """Run the source beside `np` and `nnlib`, and return every name. Its lines can be quoted, as a cell's can."""
    names = {"np": np, "nnlib": nnlib} if names is None else names
    filename = f"cell-{hash(source)}"
    linecache.cache[filename] = len(source), None, source.splitlines(keepends=True), filename
    exec(compile(source, filename, "exec"), names)
    return names
