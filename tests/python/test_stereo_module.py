import numpy as np
import pytest

import texeleye
from texeleye.files import load
from texeleye.stereo import Stereo, StereoRig

# For each pair: its disparities, the scale of its truth, and the percentage that tuned SGBM gets
# wrong by more than a pixel.
PAIRS = {"tsukuba": (16, 16, 4.98), "cones": (64, 4, 11.51), "motorcycle": (64, 256, 9.80)}


def wrong(data, name, brightness=1.0):
    disparities, scale, _ = PAIRS[name]
    cv2, folder = pytest.importorskip("cv2"), data / "stereo" / name
    left, right = (load(folder / f"{side}.png").numpy() for side in ("left", "right"))
    truth = cv2.imread(str(folder / "truth.png"), cv2.IMREAD_ANYDEPTH) / scale
    found = Stereo(disparities=disparities)(left, np.rint(right * brightness).astype(np.uint8))
    return 100 * np.mean(~(np.abs(found - truth) <= 1)[truth > 0])


def test_it_beats_sgbm_on_every_pair_and_by_three_tenths_in_the_mean(data, thorough):
    ours = np.array([wrong(data, name) for name in PAIRS])
    theirs = np.array([pair[2] for pair in PAIRS.values()])
    assert (ours < theirs).all() and ours.mean() <= 0.7 * theirs.mean()
    assert wrong(data, "cones", brightness=0.8) < ours[1] + 0.5


def test_a_wall_is_matched_probed_and_coloured():
    texture = np.random.default_rng(1).integers(0, 256, (20, 45), np.uint8)
    left, right = texture[:, :40], texture[:, 5:]
    stereo = Stereo(disparities=8, min_disparity=2, subpixel=False)
    assert (stereo(left, right) == 5).all()
    found = stereo.probe(left, right, 20, 10)
    assert found.disparities[found.belief.argmin()] == 5
    assert np.array_equal(found.data + sum(found.received.values()), found.belief)
    ends = stereo.colours(np.array([[0, 2 * 256, 9 * 256]], np.uint16))
    assert ends.tolist() == [[[0, 0, 0], [0, 0, 128], [128, 0, 0]]]
    assert Stereo(fast=True).memory(640, 480) < Stereo().memory(640, 480) / 4


@pytest.mark.parametrize("width", range(1, 6))
def test_rows_of_depth_are_in_metres(width):
    stored = np.random.default_rng(width).integers(2, 65536, (6, width), np.uint16)
    stored[2, 0] = 0
    rig = StereoRig(focal_x=994.978, focal_y=994.978, baseline=0.193, offset=31.086)
    wanted = np.where(stored, 994.978 * 0.193 / (stored / 256 + 31.086), np.nan)
    assert np.allclose(rig.depth(stored, 1, 4), wanted[1:5], equal_nan=True)
    with pytest.raises(texeleye.ArgumentError, match="within the image's 6"):
        rig.depth(stored, 3, 4)


def test_a_cloud_leaves_out_the_unknown_and_the_infinite(tmp_path):
    rig = StereoRig(focal_x=100, focal_y=50, centre_x=1, centre_y=-1, baseline=0.1)
    rig.save_cloud(tmp_path / "cloud.ply", np.array([[0, 1, 5 * 256]], np.uint16))
    head, body = (tmp_path / "cloud.ply").read_bytes().split(b"end_header\n")
    assert b"element vertex 1\n" in head and b"red" not in head
    assert np.allclose(np.frombuffer(body, "<f4"), [0.02, 0.04, 2])
