"""The everyday filters beside OpenCV's own, where it is installed."""

import numpy as np
import pytest

import texeleye

cv2 = pytest.importorskip("cv2")

SHARPEN = np.array([[0, -1, 0], [-1, 5, -1], [0, -1, 0]], np.float32)
SLOPE = np.array([[1, 2, -3, 4], [0.5, -1, -2, 0]], np.float32)
TILT = np.array([[1, 0.2, -20], [0, 1.1, 5], [0, 0.0004, 1]])


def square(size):
    return np.ones((size, size), np.uint8)


def per_channel(function, image):
    return np.dstack([function(plane) for plane in cv2.split(image)]).reshape(image.shape)


def adaptive(image, size, offset):
    mean, binary = cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY
    return per_channel(lambda p: cv2.adaptiveThreshold(p, 255, mean, binary, size, offset), image)


def resize(size, method):
    return lambda image: cv2.resize(image, size, interpolation=method)


# A pipeline, OpenCV's way to the same picture, and the levels that they may differ by.
CASES = [
    *[(f"box:size={n}", lambda i, n=n: cv2.blur(i, (n, n)), 0) for n in (2, 3, 5, 6, 8, 17, 32)],
    *[(f"median:size={n}", lambda i, n=n: cv2.medianBlur(i, n), 0) for n in (3, 5)],
    *[(f"erode:size={n}", lambda i, n=n: cv2.erode(i, square(n)), 0) for n in (3, 4, 21)],
    ("dilate:size=6", lambda i: cv2.dilate(i, square(6)), 0),
    ("open:size=4", lambda i: cv2.morphologyEx(i, cv2.MORPH_OPEN, square(4)), 0),
    ("close", lambda i: cv2.morphologyEx(i, cv2.MORPH_CLOSE, square(3)), 0),
    ("canny", lambda i: cv2.Canny(i, 50, 150), 0),
    ("canny:low=90.5:high=20", lambda i: cv2.Canny(i, 90.5, 20), 0),
    ("canny:l2=true", lambda i: cv2.Canny(i, 50, 150, L2gradient=True), 0),
    ("adaptive:size=17:offset=-2.5", lambda i: adaptive(i, 17, -2.5), 0),
    ("bilateral", lambda i: cv2.bilateralFilter(i, 5, 30, 3), 1),
    ("convolve:kernel=[0,-1,0,-1,5,-1,0,-1,0]", lambda i: cv2.filter2D(i, -1, SHARPEN), 0),
    ("convolve:kernel=[1,2,-3,4,.5,-1,-2,0]:width=4", lambda i: cv2.filter2D(i, -1, SLOPE), 1),
    ("resize:width=77:height=250", resize((77, 250), cv2.INTER_LINEAR), 1),
    ("resize:width=105", resize((105, 75), cv2.INTER_LINEAR), 0),
    ("resize:width=147:height=330:method=nearest", resize((147, 330), cv2.INTER_NEAREST), 0),
    ("resize:width=70:height=50:method=area", resize((70, 50), cv2.INTER_AREA), 1),
    ("resize:width=31:height=17:method=area", resize((31, 17), cv2.INTER_AREA), 1),
    ("resize:width=311:height=337:method=area", resize((311, 337), cv2.INTER_AREA), 1),
    ("flip", lambda i: cv2.flip(i, 1), 0),
    ("rotate", lambda i: cv2.rotate(i, cv2.ROTATE_90_CLOCKWISE), 0),
    ("flip,difference:with=input", lambda i: cv2.absdiff(i, cv2.flip(i, 1)), 0),
    ("invert,blend:with=input:weight=.3", lambda i: cv2.addWeighted(~i, 0.7, i, 0.3, 0), 1),
]


@pytest.fixture(params=["grey", "colour"])
def image(request):
    """Smooth shapes, with some noise on them."""
    random = np.random.default_rng(5)
    shapes = cv2.resize(random.integers(0, 240, (15, 21, 3), np.uint8), (210, 150))
    colour = shapes + random.integers(0, 16, shapes.shape, np.uint8)
    return colour if request.param == "colour" else colour[..., 0].copy()


def worst(ours, theirs):
    assert ours.shape == theirs.shape
    return np.abs(ours.astype(int) - theirs).max()


@pytest.mark.parametrize("text, opencv, tolerance", CASES, ids=[case[0] for case in CASES])
def test_it_agrees_with_opencv(image, text, opencv, tolerance):
    assert worst(texeleye.run(image, text), opencv(image)) <= tolerance


def test_warp_agrees_with_opencv(image):
    # OpenCV 4 rounds positions to 1/32 pixel, which shows at the step to the black border.
    inside = cv2.warpPerspective(np.full_like(image, 255), TILT, (210, 150))
    inside = cv2.erode(inside, square(3)) == 255
    ours = texeleye.run(image, f"warp:matrix={TILT.ravel().tolist()}")
    assert worst(ours[inside], cv2.warpPerspective(image, TILT, (210, 150))[inside]) <= 2


def test_hsv_agrees_with_opencv():
    colours = np.random.default_rng(6).integers(0, 256, (400, 401, 3), np.uint8)
    hue, saturation, value = cv2.split(cv2.cvtColor(colours, cv2.COLOR_RGB2HSV))
    wanted = ((hue >= 150) | (hue <= 31)) & (saturation >= 100) & (value <= 200)
    text = "hsv:min_hue=150:max_hue=31:min_saturation=100:max_value=200"
    assert worst(texeleye.run(colours, text), wanted * 255) == 0


@pytest.mark.parametrize(
    "model, coefficients",
    [
        ("plumb_bob", [0.3, -0.1, 0.002, -0.003, 0.05]),
        ("rational_polynomial", [0.4, 0.1, 0.002, -0.003, 0.01, 0.7, 0.2, 0.03]),
        ("equidistant", [-0.05, 0.02, -0.01, 0.003]),
    ],
)
def test_undistort_agrees_with_opencv(image, tmp_path, model, coefficients):
    camera = np.array([[160, 0, 101.5], [0, 158, 77.2], [0, 0, 1]])
    rotation = cv2.Rodrigues(np.array([0.02, -0.05, 0.01]))[0]
    projection = np.array([[130, 0, 104, -9], [0, 130, 75, 0], [0, 0, 1, 0]], float)
    storage = cv2.FileStorage(str(tmp_path / "lens.yml"), cv2.FILE_STORAGE_WRITE)
    lens = {"K": camera, "D": np.array([coefficients]), "R": rotation, "P": projection}
    for key, value in {**lens, "distortion_model": model}.items():
        storage.write(key, value)
    storage.release()
    module = cv2.fisheye if model == "equidistant" else cv2
    maps = module.initUndistortRectifyMap(*lens.values(), (210, 150), cv2.CV_16SC2)
    ours = texeleye.run(image, f"undistort:calibration={tmp_path}/lens.yml")
    assert worst(ours, cv2.remap(image, *maps, cv2.INTER_LINEAR)) <= 1
