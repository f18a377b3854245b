"""texeleye stereo."""

import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest

WIDTH, HEIGHT, SHIFT = 64, 32, 6
PAIR = ["left.ppm", "right.ppm", "--disparities", 16]
SIDES = ["up", "down", "left", "right"]


def wall(shift=SHIFT, seed=1):
    texture = np.random.default_rng(seed).integers(0, 256, (HEIGHT, WIDTH + shift, 3), np.uint8)
    return texture[:, :WIDTH], texture[:, shift:]


def write_ppm(path, pixels):
    path.write_bytes(b"P6 %d %d 255\n" % pixels.shape[1::-1] + pixels.tobytes())


def write_y4m(path, frames):
    head = b"YUV4MPEG2 W%d H%d F30:1 Cmono XCOLORRANGE=FULL\n" % frames[0].shape[1::-1]
    path.write_bytes(head + b"".join(b"FRAME\n" + frame[..., 0].tobytes() for frame in frames))


def read_pfm(path):
    _, size, scale, body = path.read_bytes().split(b"\n", 3)
    width, height = map(int, size.split())
    return np.frombuffer(body, "<f4" if float(scale) < 0 else ">f4").reshape(height, width)[::-1]


def read_png(path):
    cv2 = pytest.importorskip("cv2")
    return cv2.imread(str(path), cv2.IMREAD_UNCHANGED)


def write_calibration(path, centre_x, baseline, centre_y=15.5):
    """A camera without distortion, whose raw picture is centred on (31.5, centre_y)."""

    def matrix(name, rows, values):
        return f"{name}:\n  rows: {rows}\n  cols: {len(values) // rows}\n  data: {values}\n"

    path.write_text(
        f"image_width: {WIDTH}\nimage_height: {HEIGHT}\n"
        + matrix("camera_matrix", 3, [100, 0, 31.5, 0, 100, centre_y, 0, 0, 1])
        + matrix("distortion_coefficients", 1, [0] * 5)
        + matrix("rectification_matrix", 3, [1, 0, 0, 0, 1, 0, 0, 0, 1])
        + matrix(
            "projection_matrix", 3, [100, 0, centre_x, -100 * baseline, 0, 100, 15.5, 0, 0, 0, 1, 0]
        )
    )


@pytest.fixture(autouse=True)
def pair(tmp_path):
    for name, pixels in zip(PAIR, wall()):
        write_ppm(tmp_path / name, pixels)


def test_png_and_pfm_hold_the_same_disparities(texeleye, tmp_path):
    (result,) = texeleye("stereo", *PAIR, "-o", "out.png").results
    texeleye("stereo", *PAIR, "-o", "out.PFM")
    stored = read_png(tmp_path / "out.png")
    assert stored.dtype == np.uint16 and np.abs(stored / 256 - SHIFT).max() < 0.5
    assert np.array_equal(read_pfm(tmp_path / "out.PFM"), stored / 256)
    assert texeleye("stereo", *PAIR, "--dry-run", "-o", "no.png").results == [result]
    assert not (tmp_path / "no.png").exists()


def test_sparse_leaves_what_one_camera_cannot_see(texeleye, tmp_path):
    texeleye("stereo", *PAIR, "--sparse", "--whole-pixels", "-o", "out.pfm")
    texeleye("stereo", *PAIR, "--sparse", "--show", "colour", "-o", "colour.png")
    texeleye("stereo", *PAIR, "--show", "confidence", "-o", "confidence.png")
    found, colour = read_pfm(tmp_path / "out.pfm"), read_png(tmp_path / "colour.png")
    assert np.isinf(found[:, :SHIFT]).all() and (found[:, SHIFT + 2 : -2] == SHIFT).all()
    assert np.array_equal(colour.any(axis=2), np.isfinite(found))
    assert np.array_equal(read_png(tmp_path / "confidence.png") >= 32, np.isfinite(found))


def test_a_calibration_rectifies_and_gives_metres(texeleye, tmp_path):
    """The right picture is 3 rows too low, and rectifying also moves it 2 columns."""
    left, right = wall()
    write_ppm(tmp_path / "right.ppm", np.roll(right, 3, axis=0))
    write_calibration(tmp_path / "l.yaml", 31.5, 0)
    write_calibration(tmp_path / "r.yaml", 33.5, 0.12, centre_y=18.5)
    options = [*PAIR, "--calibration", "l.yaml,r.yaml", "--whole-pixels"]
    texeleye("stereo", *options, "--show", "depth", "-o", "depth.pfm")
    assert np.allclose(read_pfm(tmp_path / "depth.pfm")[:-5], 100 * 0.12 / SHIFT)

    texeleye("stereo", *options, "-o", "cloud.ply")
    head, body = (tmp_path / "cloud.ply").read_bytes().split(b"end_header\n", 1)
    points = np.frombuffer(body, [("xyz", "<f4", 3), ("rgb", "u1", 3)])
    assert b"element vertex %d\n" % len(points) in head
    assert np.allclose(points["xyz"][0], [-0.63, -0.31, 2])
    assert np.array_equal(points["rgb"][:WIDTH], left[0])

    swapped = texeleye("stereo", *PAIR, "--calibration", "r.yaml,l.yaml", status=1)
    assert "left camera first" in swapped.messages
    single = texeleye("stereo", *PAIR, "--calibration", "l.yaml,l.yaml", status=1)
    assert "baseline" in single.messages


def test_the_probe_adds_up_and_is_plotted(texeleye, tmp_path):
    (found,) = texeleye("stereo", *PAIR, "--probe", "30,0", "--plot", "plot.svg").results
    assert np.array_equal(sum(np.array(found[key]) for key in ["data", *SIDES]), found["belief"])
    assert len(found["belief"]) == 16 and np.argmin(found["belief"]) == SHIFT
    assert not any(found["up"]) and any(found["down"])
    (below,) = texeleye("stereo", *PAIR, "--probe", "30,1").results
    assert below["up"] == found["sent"]["down"]
    curves = ElementTree.parse(tmp_path / "plot.svg").findall("{*}polyline")
    assert [len(curve.get("points").split()) for curve in curves] == [16] * 6


def test_videos_are_matched_frame_by_frame(texeleye, tmp_path):
    pairs = [wall(shift, seed=shift) for shift in (2, 8, 12)]
    write_y4m(tmp_path / "l.y4m", [left for left, _ in pairs])
    write_y4m(tmp_path / "r.y4m", [right for _, right in pairs[:2]])
    write_y4m(tmp_path / "both.y4m", [np.hstack(pair) for pair in pairs])
    two = texeleye("stereo", "l.y4m", "r.y4m", "--disparities", 16, "-o", "two%02d.png")
    assert len(two.results) == 2 and "right input has ended" in two.messages
    both = (tmp_path / "both.y4m").read_bytes()
    texeleye("stereo", "-", "--side-by-side", "--disparities", 16, "-o", "one%02d.png", stdin=both)
    for name, shift in [("two00", 2), ("two01", 8), ("one00", 2), ("one01", 8), ("one02", 12)]:
        assert np.abs(read_png(tmp_path / f"{name}.png") / 256 - shift).max() < 0.5
    piped = texeleye("stereo", "both.y4m", "--side-by-side", "--fast", "--frames", 2, "-o", "-")
    assert piped.output.startswith(b"YUV4MPEG2 W64 H32") and piped.output.count(b"FRAME\n") == 2


@pytest.mark.parametrize(
    "arguments, status, words",
    [
        (["left.ppm"], 2, "--side-by-side"),
        (["left.ppm", "small.ppm"], 1, "64x32 and the right one 60x32"),
        (["left.ppm", "none.ppm"], 1, "none.ppm"),
        ([*PAIR, "--disparities", 257], 2, "256"),
        ([*PAIR, "--min-disparity", 250], 2, "265"),
        ([*PAIR, "--probe", "64,0"], 1, "outside"),
        ([*PAIR, "--probe", "1.5,0"], 2, "column and row"),
        ([*PAIR, "--probe", "1,0", "--plot", "none/plot.svg"], 1, "none/plot.svg"),
        ([*PAIR, "--show", "depth"], 2, ".pfm"),
        ([*PAIR, "-o", "out.ply"], 2, "--calibration"),
        ([*PAIR, "--max-texture-size", 100], 1, "What would fit"),
    ],
)
def test_a_failure_names_its_cause_and_keeps_the_old_file(
    texeleye, tmp_path, arguments, status, words
):
    write_ppm(tmp_path / "small.ppm", wall()[0][:, :60])
    (tmp_path / "out.png").write_text("old")
    before = sorted(tmp_path.iterdir())
    assert words in texeleye("stereo", "-o", "out.png", *arguments, status=status).messages
    assert (tmp_path / "out.png").read_text() == "old" and sorted(tmp_path.iterdir()) == before
