"""nnlib beside its alternatives, in one table: python benchmarks/speed.py

Needs the test extras, Chromium and PyTorch. Takes a few minutes, most of them for the lean loop.
"""

import statistics
import sys
import timeit
from functools import partial

import numpy as np
import rivals
import torch
from browser import jupyterlab, slider_lag
from threadpoolctl import threadpool_limits

import nnlib

SETUP = """
import statistics, timeit
import ipywidgets, numpy as np
from IPython.display import Image, clear_output, display
import nnlib
from nnlib import widgets
from nnlib.plots import losses, training
from nnlib.widgets.screen import Screen

run = nnlib.record(nnlib.train(nnlib.Network.random(), nnlib.load_digits()))

def seconds_a_frame(draw):
    global result
    result = statistics.median(timeit.repeat(draw, number=1, repeat=40))
"""
OUR_FRAMES = """
picture, move = training.learning(300)
move(run, "Iteration")
screen, count = Screen(picture), iter(range(99))
seconds_a_frame(lambda: (move(run, f"Iteration {next(count)} of 300, about 1 s left"), screen.refresh()))
"""
# The rivals draw the very same figures anew each time, once and at the same size. The inline backend draws twice.
THEIR_FRAMES = """
def redraw():
    picture, move = training.learning(300)
    move(run, f"Iteration {next(count)} of 300, about 1 s left")
    clear_output(wait=True)
    display(Image(picture.png()))
seconds_a_frame(redraw)
"""
THEIR_SLIDER = """
@ipywidgets.interact(a=(-5, 5, 0.1))
def redraw(a=2):
    picture, move = losses.scores_and_probabilities()
    scores = np.array([a, 1, -1])
    y = nnlib.softmax(scores)
    move(scores, y, f"Probabilities:  A {y[0]:.3f}    B {y[1]:.3f}    C {y[2]:.3f}")
    display(Image(picture.png()))
"""


def in_turns(functions, rounds):
    """Each function's median seconds. They take turns, so that a busy moment slows them all."""
    times = [[timeit.timeit(function, number=1) for function in functions] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def training_rows():
    network, digits = nnlib.Network.random(), nnlib.load_digits()

    def ours(gradient=nnlib.gradients.backprop):
        return nnlib.record(nnlib.train(network, digits, gradient))

    others = {
        "`MLPClassifier`": (partial(rivals.scikit_learn, network, digits), 2),
        "eager PyTorch, float64": (partial(rivals.pytorch, network, digits, "float64"), 1),
        "eager PyTorch, float32": (partial(rivals.pytorch, network, digits, "float32"), 1),
    }
    for rival, _ in others.values():  # warms each up, and shows that it does the same job
        assert rival() == ours().accuracies[-1].test

    start = timeit.default_timer()
    lean_run = ours(rivals.lean_gradient)
    lean = timeit.default_timer() - start
    assert np.allclose(lean_run.losses, ours().losses, rtol=0, atol=1e-5)
    (fast,) = in_turns([partial(ours, nnlib.gradients.numerical_fast)], 5)
    yield "300 iterations by `numerical_fast`", fast, "a lean loop", lean, 25

    default, *theirs = in_turns([ours, *(rival for rival, _ in others.values())], 21)
    for (name, (_, target)), seconds in zip(others.items(), theirs, strict=True):
        yield "the default `train`", default, name, seconds, target


def browser_rows():
    with jupyterlab() as tab, tab() as lab:
        lab.open_new(SETUP, OUR_FRAMES, "result", THEIR_FRAMES, "result", "widgets.softmax_bars()", THEIR_SLIDER)
        lab.run_all()
        ours, theirs = (float(lab.outputs(index)[0]["data"]["text/plain"]) for index in (2, 4))
        yield "a live frame", ours, "`clear_output`", theirs, 5
        yield "a slider, key to pixels", slider_lag(lab, 5), "`interact`", slider_lag(lab, 6), 3
        assert lab.errors() == []


if __name__ == "__main__":
    print("Measuring, for a few minutes...", file=sys.stderr)
    torch.set_num_threads(1)
    with threadpool_limits(1):
        rows = [*training_rows(), *browser_rows()]
    print("| what | time | against | its time | ratio | target |\n|---|--:|---|--:|--:|---|")
    for what, ours, rival, theirs, target in rows:
        verdict = "met" if theirs / ours >= target else "MISSED"
        times = f"{ours * 1000:,.0f} ms | {rival} | {theirs * 1000:,.0f} ms"
        print(f"| {what} | {times} | {theirs / ours:.1f}× | {target}×, {verdict} |")
