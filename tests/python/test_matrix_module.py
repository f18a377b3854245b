import json
import subprocess

import numpy as np
import pytest

import texeleye
from texeleye import Matrix, matmul

RANDOM = np.random.default_rng(1)
A, B = RANDOM.normal(size=(13, 20)), RANDOM.normal(size=(20, 7))
WHOLE = RANDOM.integers(0, 100, (20, 20))


def is_close(got, expected):
    tolerance = 1e-5 * np.abs(expected).max()
    return got.shape == expected.shape and np.abs(got - expected).max() <= tolerance


def in_records(array):
    """Unaligned, with strides that are no multiple of an element."""
    records = np.zeros(array.shape, [("tag", "u1"), ("value", array.dtype)])
    records["value"] = array
    return records["value"]


@pytest.mark.parametrize(
    "a",
    [A, A[::-1], A[::2, ::-1], B.T, A.astype(">f4"), np.broadcast_to(A[0], A.shape), in_records(A)],
)
def test_any_strides(a):
    assert is_close(matmul(a, B), a @ B)


@pytest.mark.parametrize("dtype", "? i1 u1 i2 u2 i4 u4 i8 u8 >i2 f2 f4 f8 g".split())
def test_any_dtype(dtype):
    a = WHOLE.astype(dtype)
    product = matmul(a, a)
    assert product.dtype.kind == ("f" if a.dtype.kind == "f" else "i")
    assert np.array_equal(product, a.astype(int) @ a.astype(int))


def test_the_result_is_as_wide_as_the_operands():
    single = A.astype(np.float32)
    assert matmul(single, single.T).dtype == np.float32
    assert matmul(single, B).dtype == np.float64
    assert matmul([[1]], [[2]]).dtype == np.array(1).dtype


def test_vectors_are_as_in_numpy():
    for a, b in [(A, B[:, 0]), (A[0], B), (A[0], A[0])]:
        assert is_close(matmul(a, b), np.asarray(a @ b))


def test_a_chain_stays_on_the_gpu():
    a, b = Matrix(A), Matrix(B)
    result = (2 * (a @ b).T - B.T @ a.T / 4 + -(b.T @ A.T)) * 0.5
    assert result.shape == (7, 13)
    assert is_close(np.asarray(result), 0.375 * (A @ B).T)


def test_integers_stay_integers_until_a_float_comes():
    whole = Matrix(WHOLE)
    result = (WHOLE - whole @ whole * np.int64(3)).numpy()
    assert result.dtype == np.int64 and np.array_equal(result, WHOLE - WHOLE @ WHOLE * 3)
    assert is_close((whole * 1e6).numpy(), WHOLE * 1e6)


@pytest.mark.parametrize(
    "a, b, words",
    [
        (A, A, "13x20 and 13x20"),
        ([[1, np.nan]], [[1], [1]], "row 0, column 1"),
        ([[4096]], [[2048]], "overflow"),
        (np.array([[2**64 - 1]], np.uint64), [[1]], "24 bits"),
        ([[1e30]], [[1e30]], "overflow"),
        ([[1j]], [[1]], "complex"),
        (np.zeros((2, 2, 2)), np.zeros((2, 2)), "two axes"),
        (np.zeros((0, 2)), np.zeros((2, 2)), "no elements"),
        (np.broadcast_to(np.int8(1), (10**6, 10**6)), [[1]], "2048"),
    ],
)
def test_errors_name_the_cause(a, b, words):
    with pytest.raises(texeleye.Error, match=words):
        matmul(a, b)


def test_a_star_between_matrices_points_to_the_product():
    with pytest.raises(TypeError, match="@"):
        Matrix(A) * Matrix(A)


def test_the_example(build):
    moves = np.diag([0.625] * 199, 1) + np.diag([0.375] * 199, -1)
    moves += np.diag(1 - moves.sum(axis=1))
    output = subprocess.run([build / "examples/matrix_power"], capture_output=True, check=True)
    expected = np.linalg.matrix_power(moves, 256)[0] @ np.arange(200)
    assert json.loads(output.stdout) == {"steps": 256, "mean_cell": round(expected, 2)}
