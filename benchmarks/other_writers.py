"""How the models of how_good_is_it.ipynb read new writers: python benchmarks/other_writers.py FOLDER

FOLDER holds optdigits.tra, 3,823 digits by 30 people, none of whom wrote scikit-learn's digits. It is from
E. Alpaydin and C. Kaynak, Optical Recognition of Handwritten Digits, UCI Machine Learning Repository (CC BY 4.0).
Each model is trained on each of the notebook's five splits, and never on these digits.
"""

import argparse
import contextlib
import io
from pathlib import Path
from typing import Any

import nbformat
import numpy as np

NOTEBOOK = Path(__file__).parent.parent / "notebooks" / "extras" / "how_good_is_it.ipynb"


def run_notebook() -> dict[str, Any]:
    """Every name that the notebook defines, so that the models measured here are the very ones it builds."""
    names: dict[str, Any] = {}
    with contextlib.redirect_stdout(io.StringIO()):
        for cell in nbformat.read(NOTEBOOK, as_version=4).cells:
            if cell.cell_type == "code":
                exec(cell.source, names)
    return names


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="the folder that holds optdigits.tra")
    path = parser.parse_args().folder / "optdigits.tra"
    if not path.is_file():
        parser.error(f"{path} is not there")
    table = np.loadtxt(path, delimiter=",")
    x, t = table[:, :64], table[:, 64]

    print("Running the notebook first...", flush=True)
    names = run_notebook()
    print(f"{'mean of five splits':22}{'same writers':>14}{'other writers':>15}   lowest to highest")
    for name, learn in names["contenders"].items():
        same = np.mean([names["marks"][name, split] for split in range(len(names["splits"]))])
        other = [np.mean(learn(data).predict(x) == t) for data in names["splits"]]
        print(f"{name:22}{same:14.2%}{np.mean(other):15.2%}   {min(other):.2%} to {max(other):.2%}", flush=True)


if __name__ == "__main__":
    main()
