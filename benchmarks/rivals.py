"""The other ways to do what nnlib does, each written as a practised user would write it."""

import numpy as np
from sklearn.neural_network import MLPClassifier

import nnlib

ITERATIONS, BATCH, RATE, EPOCH = 300, 100, 0.3, 13


def batches(digits):
    """The same batches that nnlib.train draws, and whether it measures the accuracies after each."""
    rng = np.random.default_rng(0)
    for iteration in range(1, ITERATIONS + 1):
        yield rng.choice(len(digits.x_train), BATCH, replace=False), iteration % EPOCH == 0 or iteration == ITERATIONS


def lean_gradient(network, x, t):
    """Redo the loss for each nudge: in place, and with no checks or objects in the way."""
    w0, b0, w1, b1 = parameters = [array.copy() for array in network.parameters]
    rows = np.arange(len(x))

    def loss():
        scores = 1 / (1 + np.exp(-(x @ w0 + b0))) @ w1 + b1
        scores -= scores.max(axis=1, keepdims=True)
        return (np.log(np.exp(scores).sum(axis=1)) - scores[rows, t]).mean()

    slopes = [np.empty_like(array) for array in parameters]
    for array, out in zip(parameters, slopes, strict=True):
        for i, original in np.ndenumerate(array):
            array[i] = original + 1e-5
            up = loss()
            array[i] = original - 1e-5
            out[i] = (up - loss()) / 2e-5
            array[i] = original
    return nnlib.Parameters(*slopes)


def scikit_learn(network, digits):
    """The default run by MLPClassifier. Returns its last test accuracy."""
    settings = {"solver": "sgd", "momentum": 0, "alpha": 0, "learning_rate_init": RATE, "shuffle": False}
    model = MLPClassifier(hidden_layer_sizes=50, activation="logistic", **settings)
    model.partial_fit(digits.x_train[:1], digits.t_train[:1], classes=range(10))  # makes the arrays
    for theirs, ours in zip(
        model.coefs_ + model.intercepts_, (network.w0, network.w1, network.b0, network.b1), strict=True
    ):
        theirs[...] = ours
    for batch, measure in batches(digits):
        model.partial_fit(digits.x_train[batch], digits.t_train[batch])
        if measure:
            model.score(digits.x_train, digits.t_train)
            accuracy = model.score(digits.x_test, digits.t_test)
    return accuracy


def pytorch(network, digits, precision):
    """The default run by eager PyTorch. Returns its last test accuracy."""
    import torch

    dtype = getattr(torch, precision)
    x_train, x_test = (torch.tensor(x, dtype=dtype) for x in (digits.x_train, digits.x_test))
    t_train, t_test = torch.tensor(digits.t_train), torch.tensor(digits.t_test)
    model = torch.nn.Sequential(torch.nn.Linear(64, 50), torch.nn.Sigmoid(), torch.nn.Linear(50, 10)).to(dtype)
    for theirs, ours in zip(model.parameters(), network.parameters, strict=True):
        theirs.data.copy_(torch.tensor(ours.T))
    optimiser = torch.optim.SGD(model.parameters(), lr=RATE)
    for batch, measure in batches(digits):
        batch = torch.from_numpy(batch)
        optimiser.zero_grad()
        loss = torch.nn.functional.cross_entropy(model(x_train[batch]), t_train[batch])
        loss.backward()
        optimiser.step()
        loss.item()
        if measure:
            with torch.no_grad():
                (model(x_train).argmax(1) == t_train).double().mean().item()
                accuracy = (model(x_test).argmax(1) == t_test).double().mean().item()
    return accuracy
