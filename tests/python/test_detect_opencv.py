"""The detectors on real photos, beside OpenCV where it has the same answer."""

import numpy as np
import pytest

import texeleye

cv2 = pytest.importorskip("cv2")

DEGREE = np.pi / 180


def find(image, text):
    pipeline = texeleye.Pipeline(text)
    pipeline.apply(image)
    return pipeline.results[text.split(":")[0]]


@pytest.fixture
def photo(data):
    return lambda name: texeleye.load(data / "photos" / name).numpy()


@pytest.fixture
def grey(data):
    return lambda name: cv2.imread(str(data / "photos" / name), cv2.IMREAD_GRAYSCALE)


def cells_apart(line, rho, theta):
    turns = round((line["theta"] - theta) / np.pi)
    degrees = abs(line["theta"] - theta - turns * np.pi) / DEGREE
    return max(abs(line["rho"] * (-1) ** turns - rho), round(degrees))


def test_lines_have_opencvs_votes(grey):
    edges = cv2.Canny(grey("sudoku.png")[40:300, 40:300], 50, 150)
    theirs = cv2.HoughLinesWithAccumulator(edges, 1, DEGREE, 60).reshape(-1, 3).tolist()
    peaks = find(edges, "lines:votes=60:suppress=0")
    assert {(p["rho"], round(p["theta"] / DEGREE), p["votes"]) for p in peaks} == {
        (rho, round(theta / DEGREE), votes) for rho, theta, votes in theirs
    }


@pytest.mark.parametrize("name", ["sudoku.png", "building.jpg", "road.jpg", "kodim08.png"])
def test_opencvs_strongest_lines_survive_suppression(grey, name, request):
    if name != "sudoku.png":
        request.getfixturevalue("thorough")
    edges = cv2.Canny(grey(name), 50, 150)
    lines = find(edges, "lines:votes=60")
    best = cv2.HoughLines(edges, 1, DEGREE, 60).reshape(-1, 2)[:20]
    assert sum(any(cells_apart(line, *other) <= 3 for line in lines) for other in best) >= 18


def test_segments_find_both_sides_of_the_lane(grey):
    edges = cv2.Canny(cv2.GaussianBlur(grey("road.jpg")[340:], (5, 5), 0), 50, 150)
    right = find(edges, "segments:min_length=200:min_theta=110:max_theta=135")
    assert len(right) == 2 and all(s["y1"] < 5 and s["y2"] > 190 and s["x2"] > 800 for s in right)
    dashes = find(edges, "segments:min_length=40:min_theta=45:max_theta=65")
    assert len(dashes) >= 2 and all(s["x2"] < 480 for s in dashes)


@pytest.mark.parametrize("name", ["coins.png", "bsd68_tiger.png"])
def test_blobs_equal_opencvs(grey, name):
    mask = np.uint8(grey(name) > 110)
    _, _, stats, centroids = cv2.connectedComponentsWithStats(mask)
    ours = sorted([*b["box"], b["area"], b["x"], b["y"]] for b in find(mask, "blobs:max=100000"))
    assert np.allclose(ours, sorted(np.hstack([stats, centroids])[1:].tolist()), rtol=1e-12)


@pytest.mark.parametrize("name, threshold", [("building.jpg", 20), ("monarch.png", 5)])
def test_corners_equal_opencvs(grey, name, threshold):
    ours = find(grey(name), f"corners:threshold={threshold}:max=100000")
    theirs = cv2.FastFeatureDetector.create(threshold).detect(grey(name))
    assert {(c["x"], c["y"], c["score"]) for c in ours} == {(*k.pt, k.response) for k in theirs}


@pytest.fixture(
    params=[(1, 0), (0.7, 10), (1.3, 0), (1, 20)], ids="scale {0[0]} noise {0[1]}".format
)
def circles_in(request, photo):
    """The circles of a rescaled and noisy copy of a photo, in the pixels of the original."""
    scale, noise = request.param
    if request.param_index > 1:
        request.getfixturevalue("thorough")

    def circles(name):
        copy = cv2.resize(photo(name), None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
        copy = np.uint8(np.clip(np.random.default_rng(1).normal(copy, noise), 0, 255))
        found = find(copy, f"circles:min_radius={15 * scale}:max_radius={40 * scale}")
        return np.array([[c["x"], c["y"], c["radius"]] for c in found]) / scale

    return circles


def test_the_coins_lie_in_four_rows_of_six(circles_in):
    coins = circles_in("coins.png")
    assert len(coins) == 24
    for row in coins[np.argsort(coins[:, 1])].reshape(4, 6, 3):
        assert np.ptp(row[:, 1]) < 20 and np.diff(np.sort(row[:, 0])).min() > 40


@pytest.mark.parametrize("scale", [1.5, 2])
def test_enlarged_coins_add_only_their_own_inner_rings(grey, thorough, scale):
    copy = cv2.resize(grey("coins.png"), None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    found = find(copy, f"circles:min_radius={15 * scale}:max_radius={40 * scale}")

    def is_inner_ring(ring):
        larger = [c for c in found if c["radius"] > ring["radius"]]
        return any(np.hypot(c["x"] - ring["x"], c["y"] - ring["y"]) < 2 * scale for c in larger)

    assert sum(not is_inner_ring(circle) for circle in found) == 24


def test_each_whole_sweet_is_one_circle(circles_in, photo):
    sweets = circles_in("smarties.png")
    assert len(sweets) == 12 and np.all(abs(sweets[:, 2] - 27) < 2.5)
    x, y = np.rint(sweets[:, :2]).astype(int).T
    assert photo("smarties.png")[y, x].min(axis=1).max() < 150


def test_a_building_has_no_circles(circles_in):
    assert len(circles_in("building.jpg")) == 0
