"""Checks, hints and solutions. An exercise goes by the name of the function that it asks for."""

import importlib
import pkgutil
import sys
from collections.abc import Iterator

from IPython.display import display

from nnlib.exercises.exercise import Exercise
from nnlib.exercises.judge import judge
from nnlib.exercises.note import Note
from nnlib.plots.picture import BLUE, GREEN, GREY, ORANGE

__all__ = ["check", "hint", "solution"]


def catalogue() -> Iterator[Exercise]:
    """Every exercise in the EXERCISES list of a module here. The lessons' are imported first."""
    for name in sorted((module.name for module in pkgutil.iter_modules(__path__)), key=lambda n: "lesson" not in n):
        yield from getattr(importlib.import_module(f"{__name__}.{name}"), "EXERCISES", ())


def find(name: str) -> Exercise:
    name = getattr(name, "__name__", name)  # forgive check(pixel_at) for check("pixel_at")
    for exercise in catalogue():
        if exercise.name == name:
            return exercise
    raise ValueError(f'There is no exercise called {name!r}. Give the function\'s name, as in check("pixel_at").')


def check(name: str) -> None:
    """Try the notebook's function of this name on several inputs, and say how it did."""
    exercise = find(name)
    verdict = judge(exercise, sys._getframe(1).f_globals.get(exercise.name))
    colour = {"Not attempted yet": GREY, "Not yet": ORANGE, "Right": GREEN}[verdict.state]
    offer = f' For help, run `hint("{exercise.name}")` or `solution("{exercise.name}")`.'
    display(Note(verdict.state, verdict.message + offer * (verdict.state != "Right"), verdict.evidence, colour))
    if verdict.picture:
        verdict.picture.show()


def hint(name: str) -> None:
    display(Note("Hint", find(name).hint, colour=BLUE))


def solution(name: str) -> None:
    display(
        Note("Solution", "This is one way. Any function that behaves alike passes.", find(name).worked_solution, BLUE)
    )
