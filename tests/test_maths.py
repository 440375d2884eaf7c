"""The formulas, against SciPy and scikit-learn, and on every kind of input that should work."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special
from sklearn import datasets, metrics

import nnlib

pytestmark = pytest.mark.filterwarnings("error")


def random_scores(seed):
    rng = np.random.default_rng(seed)
    shape = rng.integers(1, 12), rng.integers(2, 12)
    return rng.normal(0, 10.0 ** rng.integers(-2, 4), shape), rng.integers(shape[1], size=shape[0])


@pytest.mark.parametrize("seed", range(25))
def test_against_scipy_at_any_shape_and_scale(seed):
    scores, t = random_scores(seed)
    before = scores.copy()
    assert_allclose(nnlib.sigmoid(scores), special.expit(scores), rtol=1e-13, atol=1e-300)
    assert_allclose(nnlib.softmax(scores), special.softmax(scores, axis=1), rtol=1e-12)
    expected = -special.log_softmax(scores, axis=1)[range(len(t)), t].mean()
    assert nnlib.softmax_cross_entropy(scores, t) == pytest.approx(expected, rel=1e-12, abs=1e-15)
    assert nnlib.softmax_cross_entropy(scores + 77, t) == pytest.approx(expected)
    assert_array_equal(scores, before)


def test_cross_entropy_against_scikit_learn(network, digits):
    y = network.probabilities(digits.x_test)
    assert nnlib.cross_entropy(y, digits.t_test) == pytest.approx(metrics.log_loss(digits.t_test, y), rel=1e-12)


def test_step_and_relu():
    assert_array_equal(nnlib.step([-2, 0, 1e-300, 3]), [0, 0, 1, 1])
    assert_array_equal(nnlib.relu([-2, 0, 3]), [0, 0, 3])


def test_extreme_scores(network, digits):
    assert_array_equal(nnlib.sigmoid([-1000, 1000]), [0, 1])
    assert_array_equal(nnlib.softmax([1000, -1000]), [1, 0])
    assert nnlib.softmax_cross_entropy([1000, -1000], 1) == 2000
    assert nnlib.cross_entropy([1, 0], 0) == 0
    assert nnlib.cross_entropy([1, 0], 1) == np.inf
    loud = replace(network, w0=network.w0 * 1e4, w1=network.w1 * 1e4)
    assert 100 < loud.loss(digits.x_test, digits.t_test) < np.inf
    for gradient in nnlib.gradients.numerical_fast, nnlib.gradients.by_neuron, nnlib.gradients.backprop:
        assert all(np.isfinite(part).all() for part in gradient(loud, digits.x_test[:20], digits.t_test[:20]))


@pytest.mark.parametrize("kind", [list, np.int64, np.uint8, np.float32])
def test_every_kind_of_array_gives_the_same_result(kind, network, digits):
    x, t = digits.x_test[:7], digits.t_test[:7]
    xs, ts = (x.tolist(), t.tolist()) if kind is list else (x.astype(kind), t.astype(kind))
    for function in nnlib.step, nnlib.relu, nnlib.sigmoid, nnlib.softmax, network.probabilities, network.predict:
        assert_allclose(function(xs), function(x), rtol=1e-14)
    for function in network.loss, network.accuracy, nnlib.softmax_cross_entropy:
        assert function(xs, ts) == pytest.approx(function(x, t), rel=1e-14)
    for gradient in nnlib.gradients.numerical_fast, nnlib.gradients.by_neuron, nnlib.gradients.backprop:
        assert_allclose(gradient(network, xs, ts).w0, gradient(network, x, t).w0, atol=1e-10)
    assert_allclose(nnlib.numerical_gradient(lambda v: np.sum(v**2), xs), 2 * x, atol=1e-6)


def test_one_flat_image_is_a_batch_of_one(network, digits):
    x, t = digits.x_test[:1], digits.t_test[:1]
    assert_allclose(network.probabilities(x[0]), network.probabilities(x)[0], strict=True)
    assert network.predict(x[0]) == network.predict(x)[0]
    assert network.loss(x[0], t[0]) == pytest.approx(network.loss(x, t))
    assert network.accuracy(x[0], network.predict(x[0])) == 1


def test_the_split_is_stratified_seeded_and_whole(digits):
    assert [part.shape for part in digits] == [(1347, 64), (1347,), (450, 64), (450,)]
    x, t = datasets.load_digits(return_X_y=True)
    assert np.abs(np.bincount(digits.t_test) - np.bincount(t) / 4).max() < 1
    ours = np.column_stack([np.vstack([digits.x_train, digits.x_test]), np.append(digits.t_train, digits.t_test)])
    assert sorted(ours.tolist()) == sorted(np.column_stack([x, t]).tolist())
    assert_array_equal(nnlib.load_digits(0).x_test, digits.x_test)
    assert not np.array_equal(nnlib.load_digits(1).x_test, digits.x_test)


def test_the_maths_imports_numpy_alone():
    code = "import sys, nnlib; print({'sklearn', 'scipy', 'matplotlib', 'IPython'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
