"""Run notebooks from a fresh kernel and save their outputs: python tools/refresh.py [NOTEBOOK ...]"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(notebook, record_timing=False, store_widget_state=False, coalesce_streams=True)
    client.execute(cwd=path.parent)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # With no kernel behind it a saved widget shows as an error, so leave only its plain text.
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    notebook.metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"},
        "language_info": {"name": "python"},
    }
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("**/*.ipynb")):
        if ".ipynb_checkpoints" not in path.parts:
            print(path.name, flush=True)
            refresh(path)
