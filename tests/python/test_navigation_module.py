import math

import numpy as np
import pytest

import texeleye
from texeleye import Grid, GridMap, Localizer, Planner, Scan, Slam

ANGLES = np.linspace(-np.pi, np.pi, 360, endpoint=False) + 0.001


def scan_at(x, y, yaw):
    """In an empty room from (0, 0) to (6, 4)."""
    dx, dy = np.cos(ANGLES + yaw), np.sin(ANGLES + yaw)
    ranges = np.minimum((6 * (dx > 0) - x) / dx, (4 * (dy > 0) - y) / dy)
    return Scan(ranges, ANGLES[0], ANGLES[1] - ANGLES[0])


def test_a_robot_maps_localizes_and_plans(tmp_path):
    slam = Slam()
    for step in range(6):
        pose = slam.add(scan_at(1 + step / 2, 2, 0), (1 + 0.53 * step, 2, 0.01 * step))
    assert pose == pytest.approx((3.5, 2, 0), abs=0.03)
    assert len(slam.trajectory()) == 6

    slam.grid().save(tmp_path / "room.yaml")
    grid = Grid.load(tmp_path / "room.yaml")
    assert np.array_equal(grid.cells, slam.grid().cells)

    localizer = Localizer(grid, particles=512)
    localizer.start((2.1, 1.05, 0.45))
    for step in range(4):
        estimate = localizer.update(scan_at(2 + step / 4, 1, 0.5), (2 + step / 4, 1, 0.5))
    assert estimate.pose == pytest.approx((2.75, 1, 0.5), abs=0.08)
    assert estimate.covariance.shape == (3, 3) and estimate.fit > 0.9

    planner = Planner(grid, radius=0.3)
    planner.set_goal((5, 3))
    path = planner.path((1, 1), smooth=True)
    assert path.outcome == "found" and path.points.shape == (2, 2)
    assert path.length == pytest.approx(math.hypot(4, 2), abs=0.08)
    refused = planner.path((0.15, 1))
    assert refused.length == math.inf and refused.points.shape == (0, 2)


def test_a_grid_of_any_type_and_strides_comes_back():
    cells = np.random.default_rng(1).choice([0, 100], (9, 7)).T
    drawn = GridMap()
    drawn.write(Grid(cells, 0.5, (1, 2, 0)))
    assert np.array_equal(drawn.read().cells, cells)
    for wrong in (cells + 256, cells / 3, cells > 0, cells[0], cells + 10):
        with pytest.raises(texeleye.ArgumentError):
            drawn.write(Grid(wrong, 0.5))


@pytest.mark.parametrize("method", ["auto", "gpu", "cpu"])
def test_costs_turn_a_path_aside(method):
    costs = np.zeros((5, 9), np.uint8)
    costs[:4, 4] = 255
    planner = Planner(Grid(np.zeros((5, 9)), 1), costs=costs, method=method)
    planner.set_goal((8.5, 0.5))
    assert [4.5, 4.5] in planner.path((0.5, 0.5)).points.tolist()


def test_a_log_gives_its_scans(tmp_path):
    (tmp_path / "a.log").write_text("FLASER 3 1 2 3 4 5 0.5 4 5 0.5 7.25 host 8\n")
    (entry,) = texeleye.load_carmen(tmp_path / "a.log")
    assert (entry.time, entry.pose, entry.scan.ranges.tolist()) == (7.25, (4, 5, 0.5), [1, 2, 3])


def test_what_is_closed_raises():
    grid, scan, pose = Grid(np.zeros((4, 4)), 1), scan_at(1, 1, 0), (0, 0, 0)
    for thing, calls in [
        (GridMap(), {"add": (scan, pose), "read": (), "write": (grid,)}),
        (Slam(), {"add": (scan, pose), "trajectory": (), "grid": ()}),
        (Localizer(grid), {"start": (pose,), "update": (scan, pose)}),
        (Planner(grid), {"set_goal": ((1, 1),), "path": ((1, 1),)}),
    ]:
        thing.close()
        for name, arguments in calls.items():
            with pytest.raises(texeleye.ArgumentError, match="closed"):
                getattr(thing, name)(*arguments)
