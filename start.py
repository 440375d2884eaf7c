"""`python start.py [JupyterLab's flags]` opens the course. `python start.py test [pytest's flags]` tests it."""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

if not (3, 11) <= sys.version_info[:2] <= (3, 13):
    print(f"This course is tested on Python 3.11 to 3.13, and this is {sys.version.split()[0]}.")

os.chdir(Path(__file__).resolve().parent)
scripts = Path(".venv", "Scripts" if os.name == "nt" else "bin").resolve()
python = [str(scripts / "python"), "-m"]
testing = sys.argv[1:2] == ["test"]

# The stamp records a finished installation, so that later starts are quick and need no network.
stamp = Path(".venv", "installed-for-tests" if testing else "installed")
wanted = Path("requirements.txt").read_bytes() + Path("pyproject.toml").read_bytes()
if not stamp.exists() or stamp.read_bytes() != wanted:
    print("Installing into .venv. This takes a few minutes, the first time only.", flush=True)
    venv.create(".venv", with_pip=True, symlinks=os.name != "nt")
    if subprocess.call([*python, "pip", "install", "-r", "requirements.txt", *(["-e", ".[test]"] if testing else [])]):
        sys.exit("The installation failed: see the message above.")
    stamp.write_bytes(wanted)

os.environ["PATH"] = f"{scripts}{os.pathsep}{os.environ['PATH']}"
signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for JupyterLab, which shuts its kernels down itself
if testing:
    sys.exit(subprocess.call([*python, "pytest", "--nbval", "notebooks", "tests", *sys.argv[2:]]))
sys.exit(subprocess.call([*python, "jupyterlab", "notebooks/01_digits_and_neurons.ipynb", *sys.argv[1:]]))
