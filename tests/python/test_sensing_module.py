import numpy as np
import pytest

import texeleye

PHOTO = np.random.default_rng(1).integers(0, 256, (20, 33, 3), dtype=np.uint8)


def test_measurements_go_through_a_file(tmp_path):
    texeleye.sense(PHOTO, 1, seed=2**32 - 1).save(tmp_path / "a.txs")
    taken = texeleye.Measurements.load(tmp_path / "a.txs")
    assert taken.seed == 2**32 - 1 and taken.values.size == PHOTO.size
    assert np.array_equal(texeleye.recover(taken).numpy(), PHOTO)
    with pytest.raises(texeleye.ArgumentError, match="seed"):
        texeleye.sense(PHOTO, 1, seed=-1)


def test_one_known_pixel_fills_all():
    known = np.zeros(PHOTO.shape[:2], bool)
    known[7, 9] = True
    assert np.all(texeleye.fill(PHOTO, known).numpy() == PHOTO[7, 9])


def test_a_sparse_vector_comes_back():
    matrix, vector = np.random.default_rng(1).normal(size=(90, 30)).T, np.zeros(90)
    vector[[3, 40, 77]] = 1, -2, 0.5
    assert texeleye.recover_sparse(matrix, matrix @ vector).entries == pytest.approx(vector, 1e-4)
    with pytest.raises(texeleye.ArgumentError, match="shape"):
        texeleye.recover_sparse(matrix, vector)
