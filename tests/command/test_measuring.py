"""The stages that measure levels or noise."""

import numpy as np
import pytest


def noise(*shape):
    return np.random.default_rng(1).integers(20, 200, shape, dtype=np.uint8)


def write_pnm(path, pixels):
    header = f"P{5 + (pixels.ndim == 3)} {pixels.shape[1]} {pixels.shape[0]} 255\n"
    path.write_bytes(header.encode() + pixels.tobytes())
    return path


def counts(plane):
    return np.bincount(plane.ravel(), minlength=256).tolist()


def totals(plane):
    return {
        "min": plane.min(),
        "max": plane.max(),
        "mean": pytest.approx(plane.mean()),
        "sum": plane.sum(),
        "nonzero": np.count_nonzero(plane),
    }


def test_a_grey_image_has_one_result(texeleye, tmp_path):
    grey = noise(31, 45)
    (result,) = texeleye("run", write_pnm(tmp_path / "a.pgm", grey), "histogram,stats").results
    assert result["histogram"] == counts(grey)
    assert result["stats"] == totals(grey)


def test_a_colour_image_has_one_for_each_of_r_g_b(texeleye, tmp_path):
    colour = noise(31, 45, 3)
    (result,) = texeleye("run", write_pnm(tmp_path / "a.ppm", colour), "histogram,stats").results
    assert result["histogram"] == [counts(colour[..., c]) for c in range(3)]
    assert result["stats"] == [totals(colour[..., c]) for c in range(3)]


def test_a_saved_image_is_a_mask(texeleye, tmp_path):
    grey = noise(31, 45)
    pipeline = "threshold:value=99,save:as=lit,recall:with=input,histogram:mask=lit"
    (result,) = texeleye("run", write_pnm(tmp_path / "a.pgm", grey), pipeline).results
    assert result["histogram"] == counts(grey[grey > 99])


def test_explain_names_the_choices(texeleye, tmp_path):
    grey = np.rint(np.random.default_rng(1).normal(128, 10, (96, 96))).astype(np.uint8)
    path = write_pnm(tmp_path / "a.pgm", grey)
    outcome = texeleye("run", path, "noise,denoise,threshold:value=otsu", "--explain")
    assert outcome.results[0]["noise"] == pytest.approx(10, abs=0.6)
    for words in ("the noise's sigma is", "histogram: counting after a readback", "Otsu's value"):
        assert words in outcome.messages
