"""The stages that find things, and the two examples that steer by them."""

import json
import math
import subprocess

import numpy as np
import pytest

DETECTORS = ["lines", "segments", "circles", "blobs", "corners"]
EVERYTHING = "lines:votes=20,segments,circles,blobs,corners"


def save(folder, pixels):
    height, width = pixels.shape[:2]
    header = b"P%d %d %d 255\n" % (3 + pixels.ndim, width, height)
    (folder / "in.pnm").write_bytes(header + pixels.tobytes())
    return "in.pnm"


def load_colour(path, shape):
    return np.frombuffer(path.read_bytes()[-3 * math.prod(shape):], np.uint8).reshape(*shape, 3)


def discs(*circles):
    y, x = np.mgrid[:60, :120]
    cover = sum(np.clip(r + 0.5 - np.hypot(x - a, y - b), 0, 1) for a, b, r in circles)
    return np.uint8(255 * cover)


@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (9, 1), (40, 50)])
def test_a_blank_image_holds_nothing(texeleye, tmp_path, shape):
    name = save(tmp_path, np.zeros(shape, np.uint8))
    (result,) = texeleye("run", name, EVERYTHING + ",draw", "-o", "out.ppm").results
    assert result == {"frame": 0, **{key: [] for key in DETECTORS}}
    assert not load_colour(tmp_path / "out.ppm", shape).any()


@pytest.mark.parametrize("height, width", [(1, 1), (40, 50)])
def test_a_white_image_is_one_blob(texeleye, tmp_path, height, width):
    name = save(tmp_path, np.full((height, width), 255, np.uint8))
    (result,) = texeleye("run", name, EVERYTHING).results
    centre = {"x": (width - 1) / 2, "y": (height - 1) / 2}
    assert result["blobs"] == [{**centre, "area": width * height, "box": [0, 0, width, height]}]
    assert result["circles"] == result["corners"] == []
    assert bool(result["lines"]) == bool(result["segments"]) == (width > 1)


def test_a_cut_list_says_so_and_keeps_the_strongest(texeleye, tmp_path):
    pixels = discs((25, 25, 18), (70, 25, 14))
    pixels[50, 10:110] = pixels[56, 10:60] = 255
    pixels[10, 100], pixels[30, 100] = 255, 200
    name = save(tmp_path, pixels)
    (whole,) = texeleye("run", name, EVERYTHING).results
    (cut,) = texeleye("run", name, EVERYTHING.replace(",", ":max=1,") + ":max=1").results
    for key in DETECTORS:
        assert len(whole[key]) > 1 and key + "_truncated" not in whole
        assert cut[key] == whole[key][:1] and cut[key + "_truncated"] is True
    assert cut["lines"] == [{"rho": 50, "theta": pytest.approx(math.pi / 2), "votes": 100}]
    assert cut["segments"] == [{"x1": 10, "y1": 50, "x2": 109, "y2": 50}]


def test_draw_paints_over_the_original_frame(texeleye, tmp_path):
    colour = np.dstack([discs((60, 30, 20)), np.full((60, 120, 2), 40, np.uint8)])
    texeleye("run", save(tmp_path, colour), "gray,circles,draw", "-o", "out.ppm")
    painted = load_colour(tmp_path / "out.ppm", (60, 120))
    assert painted[30, 80].tolist() == painted[10, 60].tolist() == [255, 0, 255]
    y, x = np.mgrid[:60, :120]
    radius = np.hypot(x - 60, y - 30)
    away = (radius > 7) & (abs(radius - 20) > 2.5)
    assert np.array_equal(painted[away], colour[away])


@pytest.mark.parametrize(
    "pipeline, words",
    [
        ("circles:min_radius=30:max_radius=20", "below min_radius"),
        ("gray,segments:min_theta=40:max_theta=30", "max_theta is 30"),
        ("gray,lines:max=0", "max"),
    ],
)
def test_options_that_cannot_work_are_wrong_usage(texeleye, pipeline, words):
    assert words in texeleye("run", "test:", pipeline, status=2).messages


def run_example(build, name, *arguments):
    command = [build / "examples" / name, *map(str, arguments)]
    output = subprocess.run(command, capture_output=True, check=True, timeout=600).stdout
    return [json.loads(line) for line in output.splitlines()]


@pytest.mark.parametrize("count", [4, 120])
@pytest.mark.parametrize("name", ["line_follower", "ball_tracker"])
def test_an_example_steers_smoothly_through_the_built_in_scene(build, name, count, request):
    if count > 4:  # Far enough to pass a box.
        request.getfixturevalue("thorough")
    frames = run_example(build, name, "test:", count)
    assert len(frames) == count and all(frame["seen"] for frame in frames)
    steps = np.abs(np.diff([frame["steering"] for frame in frames]))
    assert 0 < steps.max() < 0.15


@pytest.mark.parametrize("x, steering", [(80, -0.5), (240, 0.5)])
def test_the_examples_steer_towards_their_targets(build, tmp_path, x, steering):
    pixels = np.full((240, 320, 3), 210, np.uint8)
    pixels[:, x - 10:x + 10] = 20
    pixels[40:70, x - 15:x + 15] = (255, 120, 10)
    for name in ("line_follower", "ball_tracker"):
        (frame,) = run_example(build, name, tmp_path / save(tmp_path, pixels))
        assert frame["steering"] == pytest.approx(steering, abs=0.02)
