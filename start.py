"""`python start.py [JupyterLab's flags]` opens the course. `python start.py test [pytest's flags]` tests it."""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (this script is what an older Python meets first)
    sys.exit(f"The course needs Python 3.11 or later, and this is {sys.version.split()[0]}.")

os.chdir(Path(__file__).resolve().parent)
scripts = Path.cwd() / ".venv" / ("Scripts" if os.name == "nt" else "bin")
python = [str(scripts / "python"), "-m"]
testing = sys.argv[1:2] == ["test"]

# The stamp records a finished installation, so that later starts are quick and need no network.
stamp = Path(".venv/installed")
wanted = (
    bytes(scripts) + Path("requirements.txt").read_bytes() + Path("pyproject.toml").read_bytes() + b"test" * testing
)
if not (stamp.exists() and stamp.read_bytes().startswith(wanted)):
    print("Installing into .venv. The first time, this takes a few minutes.", flush=True)
    if not list(scripts.glob("pip*")):
        venv.create(".venv", with_pip=True, symlinks=os.name != "nt")
    if subprocess.call([*python, "pip", "install", "-r", "requirements.txt", *["-e", ".[test]"] * testing]):
        sys.exit("The installation failed: see the message above.")
    stamp.write_bytes(wanted)

command = python + (["pytest", "--nbval", "notebooks", "tests"] if testing else ["nnlib", "notebooks"])
command += sys.argv[1 + testing :]
if os.name != "nt":
    os.execv(command[0], command)
signal.signal(signal.SIGINT, lambda *_: None)  # Windows can't hand a process over, so wait, and leave Ctrl+C to it
sys.exit(subprocess.call(command))
