"""The maths of the course, in NumPy. Pictures, widgets and exercises are imported separately."""

from nnlib import gradients
from nnlib.activations import relu, sigmoid, step
from nnlib.data import Digits, load_digits
from nnlib.gradients import numerical_gradient
from nnlib.history import History, record
from nnlib.losses import cross_entropy, one_hot, softmax, softmax_cross_entropy
from nnlib.network import Network, Parameters
from nnlib.training import Step, train
from nnlib.updates import Momentum, WeightDecay, descend

__all__ = [
    "Digits",
    "History",
    "Momentum",
    "Network",
    "Parameters",
    "Step",
    "WeightDecay",
    "cross_entropy",
    "descend",
    "gradients",
    "load_digits",
    "numerical_gradient",
    "one_hot",
    "record",
    "relu",
    "sigmoid",
    "softmax",
    "softmax_cross_entropy",
    "step",
    "train",
]
