"""Copy the course's notebooks into a folder, and open them in JupyterLab. Further flags go to JupyterLab."""

import argparse
import os
from pathlib import Path

PACKAGE = Path(__file__).parent
FIRST_LESSON = "01_digits_and_neurons.ipynb"


def copy_notebooks(folder: Path) -> int:
    """Copy each notebook that the folder lacks, and say how many that was. Nothing is ever overwritten."""
    source = PACKAGE / "notebooks"  # a wheel keeps them inside the package, and a checkout beside it
    source = source if source.is_dir() else PACKAGE.parent / "notebooks"
    copied = 0
    for notebook in [*source.glob("*.ipynb"), *source.glob("extras/*.ipynb")]:
        target = folder / notebook.relative_to(source)
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with target.open("xb") as file:
                file.write(notebook.read_bytes())
        except FileExistsError:
            continue
        copied += 1
    return copied


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m nnlib", description=__doc__, allow_abbrev=False)
    parser.add_argument("folder", type=Path, help="where to keep your copy; files already there are left alone")
    parser.add_argument("--copy-only", action="store_true", help="stop after copying")
    options, lab_flags = parser.parse_known_args()
    if options.copy_only and lab_flags:
        parser.error(f"unrecognised arguments: {' '.join(lab_flags)}")
    folder = options.folder.expanduser().resolve()
    try:
        copied = copy_notebooks(folder)
    except OSError as error:
        parser.exit(
            1, f"Can't put the notebooks in {folder}: {error.strerror}. Choose a folder that you can write to.\n"
        )
    print(f"The course is in {folder}. Notebooks added: {copied}.", flush=True)
    if not options.copy_only:
        from jupyterlab.labapp import LabApp  # slow to import

        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on a busy machine, threads slow our small matrices down
        os.chdir(folder)
        LabApp.launch_instance([f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}", *lab_flags])


if __name__ == "__main__":
    main()
