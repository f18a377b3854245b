"""The stages that measure levels or noise, and those that OpenCV has too."""

import numpy as np
import pytest

import texeleye as library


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


def test_equalize_and_otsu_equal_opencv():
    cv2 = pytest.importorskip("cv2")
    cv2.ipp.setUseIPP(False)
    random = np.random.default_rng(1)
    equalize, otsu = library.Pipeline("equalize"), library.Pipeline("threshold:value=otsu")
    for _ in range(300):
        # Few pixels at few, evenly spaced levels make ties, and halves to round.
        steps = random.integers(0, random.integers(1, 9), random.integers(1, 12, 2))
        grey = (random.integers(0, 45) + steps * random.integers(1, 30)).astype(np.uint8)
        assert np.array_equal(equalize.run(grey), cv2.equalizeHist(grey))
        assert np.array_equal(otsu.run(grey), cv2.threshold(grey, 0, 255, cv2.THRESH_OTSU)[1])


@pytest.mark.parametrize("colour", [False, True])
@pytest.mark.parametrize("sigma", [10, 25, 50])
def test_denoise_is_as_good_as_opencv(data, sigma, colour):
    cv2 = pytest.importorskip("cv2")
    clean = cv2.imread(str(data / "photos/kodim23.png"), int(colour))[200:264, 180:276]
    grain = np.random.default_rng(1).normal(0, sigma, clean.shape)
    noisy = np.clip(np.rint(clean + grain), 0, 255).astype(np.uint8)
    ours = library.run(noisy, f"denoise:h={sigma}")
    theirs = cv2.fastNlMeansDenoising(noisy, None, sigma)
    assert cv2.PSNR(ours, clean) > cv2.PSNR(theirs, clean) - 0.1
    assert cv2.PSNR(ours, theirs) > 50


def test_a_small_h_smooths_as_much_as_opencv():
    cv2 = pytest.importorskip("cv2")
    noisy = np.rint(np.random.default_rng(1).normal(100, 3, (48, 48))).astype(np.uint8)
    theirs = cv2.fastNlMeansDenoising(noisy, None, 2)
    assert library.run(noisy, "denoise:h=2").std() == pytest.approx(theirs.std(), rel=0.01)
