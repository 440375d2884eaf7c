"""Lessons 4 and 5: scores becoming probabilities, and the loss beside the accuracy."""

from matplotlib.ticker import PercentFormatter

from nnlib.arrays import Array
from nnlib.plots.charts import draw_bars
from nnlib.plots.picture import BLUE, INK, RED, Picture, Scene


def scores_and_probabilities() -> Scene:
    """Two charts of three bars. Move it with the scores, the probabilities and a caption."""
    picture = Picture(
        "Three scores as bars on the left, and the probabilities that softmax gives on the right.", 6.6, 3
    )
    left = picture.panel(121, "answer", "score", ylim=(-10, 10), yticks=range(-10, 11, 5))
    right = picture.panel(122, "answer", "probability", ylim=(0, 1))
    bars = [picture.moving(bar) for axes in (left, right) for bar in draw_bars(axes, [0, 0, 0], ["A", "B", "C"])]

    def move(scores: Array, probabilities: Array, caption: str) -> None:
        for bar, height in zip(bars, [*scores, *probabilities], strict=True):
            bar.set_height(height)
        picture.say(caption)

    return Scene(picture, move)


def slope_and_staircase(weights: Array, losses: list[float], accuracies: list[float]) -> Scene:
    """Loss and accuracy as one weight varies. Move it with a weight, its loss, its accuracy and a caption."""
    picture = Picture("As one weight varies, the loss is a smooth valley and the accuracy is a staircase.", 7.4, 3)
    left, right = picture.panel(121, "the weight", "loss"), picture.panel(122, "the weight", "accuracy")
    left.plot(weights, losses, color=INK, linewidth=2)
    right.step(weights, accuracies, where="mid", color=BLUE, linewidth=2)
    right.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    dots = [picture.moving(axes.plot([], [], "o", color=RED, markersize=9)[0]) for axes in (left, right)]

    def move(weight: float, loss: float, accuracy: float, caption: str) -> None:
        for dot, height in zip(dots, (loss, accuracy), strict=True):
            dot.set_data([weight], [height])
        picture.say(caption)

    return Scene(picture, move)
