"""The loop and its update rules, against MLPClassifier and against their promises."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.neural_network import MLPClassifier

import nnlib


@pytest.mark.parametrize(("activation", "name"), [(nnlib.sigmoid, "logistic"), (nnlib.relu, "relu")])
@pytest.mark.parametrize(
    ("update", "momentum", "decay"),
    [(nnlib.descend, 0, 0), (nnlib.Momentum(0.9), 0.9, 0), (nnlib.WeightDecay(0.1, nnlib.Momentum(0.5)), 0.5, 0.1)],
)
def test_the_same_weights_give_mlpclassifiers_probabilities_and_updates(
    digits, activation, name, update, momentum, decay
):
    x, t = digits.x_train[:100], digits.t_train[:100]
    network = nnlib.Network.random(activation=activation, spread=0.1)
    settings = {"solver": "sgd", "momentum": momentum, "nesterovs_momentum": False, "alpha": decay * len(x)}
    theirs = MLPClassifier(activation=name, hidden_layer_sizes=50, learning_rate_init=0.01, **settings)
    theirs.partial_fit(x, t, classes=range(10))  # makes its arrays, which we then overwrite
    del theirs._optimizer  # and its velocity
    theirs.coefs_, theirs.intercepts_ = [network.w0.copy(), network.w1.copy()], [network.b0.copy(), network.b1.copy()]
    assert_allclose(network.probabilities(digits.x_test), theirs.predict_proba(digits.x_test), atol=1e-13)

    for step in nnlib.train(network, nnlib.Digits(x, t, *digits[2:]), iterations=4, learning_rate=0.01, update=update):
        theirs.partial_fit(x, t)
        ours = step.network
        for mine, other in zip([ours.w0, ours.w1, ours.b0, ours.b1], theirs.coefs_ + theirs.intercepts_, strict=True):
            assert_allclose(mine, other, atol=1e-13)
        assert step.test_accuracy == theirs.score(digits.x_test, digits.t_test)
        assert step.train_accuracy == theirs.score(x, t)


def test_the_default_run_averages_97_percent_over_100_seeds():
    runs = (nnlib.train(nnlib.Network.random(seed), nnlib.load_digits(seed), seed=seed) for seed in range(100))
    mean = np.mean([nnlib.record(steps).accuracies[-1].test for steps in runs])
    assert mean >= 0.97
    assert f"{mean:.1%}" == "97.1%"  # as lesson 8 and the README say


def test_a_seed_fixes_the_run_even_when_the_network_and_the_rule_are_used_again(digits):
    network, rule = nnlib.Network.random(), nnlib.WeightDecay(0.01, nnlib.Momentum())
    first, again, other = (
        nnlib.record(nnlib.train(network, digits, iterations=9, seed=seed, update=rule)).losses for seed in (1, 1, 2)
    )
    assert first == again != other
    assert_array_equal(network.w0, nnlib.Network.random().w0)


def test_accuracies_come_once_an_epoch_and_at_the_end(run):
    assert len(run.losses) == 300
    assert run.losses[0] == pytest.approx(np.log(10), abs=0.01)
    assert [measured.iteration for measured in run.accuracies] == [*range(13, 300, 13), 300]


@pytest.mark.parametrize("iterations", [1, 2, 100, 101, 300, 1234])
def test_a_history_keeps_a_bounded_number_of_networks_from_first_to_last(iterations):
    history = nnlib.record(nnlib.Step(i, iterations, i, 0.0) for i in range(1, iterations + 1))
    kept = [step.iteration for step in history.snapshots]
    assert (kept[0], kept[-1], history.network) == (1, iterations, iterations)
    assert min(iterations, 50) <= len(kept) <= 101
    assert len(set(np.diff(kept[:-1]))) <= 1
