"""Equalizing, Otsu's threshold and denoising, beside OpenCV's."""

import numpy as np
import pytest

import texeleye

cv2 = pytest.importorskip("cv2")


def test_equalize_and_otsu_equal_opencv():
    cv2.ipp.setUseIPP(False)
    random = np.random.default_rng(1)
    equalize, otsu = texeleye.Pipeline("equalize"), texeleye.Pipeline("threshold:value=otsu")
    for _ in range(300):
        # Few pixels at few, evenly spaced levels make ties, and halves to round.
        steps = random.integers(0, random.integers(1, 9), random.integers(1, 12, 2))
        grey = (random.integers(0, 45) + steps * random.integers(1, 30)).astype(np.uint8)
        assert np.array_equal(equalize.run(grey), cv2.equalizeHist(grey))
        assert np.array_equal(otsu.run(grey), cv2.threshold(grey, 0, 255, cv2.THRESH_OTSU)[1])


@pytest.mark.parametrize("colour", [False, True])
@pytest.mark.parametrize("sigma", [10, 25, 50])
def test_denoise_is_as_good_as_opencv(data, sigma, colour):
    clean = cv2.imread(str(data / "photos/kodim23.png"), int(colour))[200:264, 180:276]
    grain = np.random.default_rng(1).normal(0, sigma, clean.shape)
    noisy = np.clip(np.rint(clean + grain), 0, 255).astype(np.uint8)
    ours = texeleye.run(noisy, f"denoise:h={sigma}")
    theirs = cv2.fastNlMeansDenoising(noisy, None, sigma)
    assert cv2.PSNR(ours, clean) > cv2.PSNR(theirs, clean) - 0.1
    assert cv2.PSNR(ours, theirs) > 50


def test_a_small_h_smooths_as_much_as_opencv():
    noisy = np.rint(np.random.default_rng(1).normal(100, 3, (48, 48))).astype(np.uint8)
    theirs = cv2.fastNlMeansDenoising(noisy, None, 2)
    assert texeleye.run(noisy, "denoise:h=2").std() == pytest.approx(theirs.std(), rel=0.01)
