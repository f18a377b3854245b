"""texeleye map, localize and plan, and the simulated robot."""

import json
import subprocess

import numpy as np
import pytest

ROOM = "type octile\nheight 3\nwidth 5\nmap\n..@..\n..@..\n....@\n"
ROS_MAP = "image: a.pgm\nresolution: 0.5\norigin: [{}]\nnegate: {}\n" + (
    "occupied_thresh: 0.65\nfree_thresh: {}\n"
)


def scan_line(x=0, ranges=(2,) * 5):
    return f"FLASER {len(ranges)} {' '.join(map(str, ranges))} {x} 0 0 {x} 0 0 {x + 10} host 1\n"


def write_ros_map(folder, greys, origin="0, 0, 0", negate=0, free=0.196):
    greys = np.array(greys, np.uint8)
    (folder / "a.pgm").write_bytes(b"P5 %d %d 255\n" % greys.shape[::-1] + greys.tobytes())
    (folder / "a.yaml").write_text(ROS_MAP.format(origin, negate, free))


def corrected_poses(data):
    lines = (data / "laser/intel-corrected.log").read_text().splitlines()
    return np.array([line.split()[182:185] for line in lines if line.startswith("FLASER")], float)


def places(path):
    return np.loadtxt(path)[:, 1:3] @ [1, 1j]


def test_a_map_comes_with_its_picture_and_trajectory(texeleye, tmp_path):
    (tmp_path / "a.log").write_text(scan_line(0) + "# remark\nODOM 1 2 3\n" + scan_line(1))
    outputs = ["-o", "it's #1.yaml", "-o", "a.png", "--trajectory", "a.tum"]
    (result,) = texeleye("map", "a.log", "--poses=given", *outputs).results
    assert result["scans"] == 2 and 0 < result["occupied"] < result["free"]
    expected = [[10, 0, 0, 0, 0, 0, 0, 1], [11, 1, 0, 0, 0, 0, 0, 1]]
    assert np.loadtxt(tmp_path / "a.tum").tolist() == expected
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    way = texeleye("plan", "it's #1.yaml", "--from=0.5,0.02", "--to=1.5,0.02", "--allow-unknown")
    assert way.results[0]["length"] == pytest.approx(1)


@pytest.mark.parametrize(
    "bad", [scan_line()[:20], scan_line().replace(" 2 ", " x ", 1), scan_line(np.nan)]
)
def test_a_bad_scan_is_named_by_its_line_and_nothing_is_written(texeleye, tmp_path, bad):
    (tmp_path / "a.log").write_text(scan_line() + "\n" + bad)
    assert "a.log: line 3" in texeleye("map", "a.log", "-o", "a.yaml", status=1).messages
    assert [path.name for path in tmp_path.iterdir()] == ["a.log"]


def as_windows_saves(text):
    return ("\ufeff" + text.replace(" ", "\t").replace("\n", "\r\n") + "\r\n").encode()


def test_files_read_as_people_save_them(texeleye, tmp_path):
    files = {"a.log": scan_line(), "a.map": ROOM, "a.scen": "version 1\n0 a.map 5 3 0 0 4 0 7.41\n"}
    outputs = []
    for save in (str.encode, as_windows_saves):
        for name, text in files.items():
            (tmp_path / name).write_bytes(save(text))
        runs = [texeleye("map", "a.log"), texeleye("plan", "a.map", "--scenarios=a.scen")]
        outputs.append([run.results for run in runs])
    assert outputs[0] == outputs[1]
    assert outputs[0][1][0]["length"] == pytest.approx(4 + 2 * 2**0.5)


def test_reasons_for_no_path_are_told_apart(texeleye, tmp_path):
    (tmp_path / "a.map").write_text(ROOM.replace("....@", "..@.."))
    (result,) = texeleye("plan", "a.map", "--from=0,0", "--to=4,0").results
    assert (result["outcome"], result["length"], result["path"]) == ("no way", None, [])
    in_wall = texeleye("plan", "a.map", "--from=2,0", "--to=4,0", status=1)
    off_map = texeleye("plan", "a.map", "--from=9,0", "--to=4,0", status=1)
    assert "off the map" in off_map.messages and "off the map" not in in_wall.messages


def test_a_tiny_map_that_claims_to_be_huge_is_refused(texeleye, tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 900000\nwidth 900000\nmap\n.\n")
    assert "65536" in texeleye("plan", "a.map", "--from=0,0", "--to=0,0", status=1).messages


def test_a_ros_map_may_be_turned_and_negated(texeleye, tmp_path):
    write_ros_map(tmp_path, [[0, 0, 0], [0, 255, 0]], origin="10, 20, 1.5707963268", negate=1)
    (result,) = texeleye("plan", "a.yaml", "--from=9.75,20.25", "--to=9.75,21.25").results
    assert result["length"] == pytest.approx(2) and result["path"][1] == [9.25, 20.25]


def test_grey_205_obeys_the_file_with_a_warning(texeleye, tmp_path):
    query = ["plan", "a.yaml", "--from=0.25,0.25", "--to=1.25,0.25"]
    write_ros_map(tmp_path, [[254, 205, 254]])
    assert texeleye(*query).results[0]["length"] is None
    write_ros_map(tmp_path, [[254, 205, 254]], free=0.25)
    outcome = texeleye(*query)
    assert outcome.results[0]["length"] == 1 and "0.196" in outcome.messages


def test_a_yaw_of_nan_is_0_with_a_warning(texeleye, tmp_path):
    write_ros_map(tmp_path, [[254, 254]], origin="0, 0, -nan")
    outcome = texeleye("plan", "a.yaml", "--from=0.25,0.25", "--to=0.75,0.25")
    assert outcome.results[0]["length"] == 0.5 and "yaw" in outcome.messages


@pytest.mark.parametrize(
    "name", ["den312d", "Berlin_0_256", "IceFloes", "16room_000", "maze512-32-0"]
)
def test_every_scenario_has_its_optimal_length(texeleye, data, name, request):
    if name != "den312d":
        request.getfixturevalue("thorough")
    grid = data / f"grids/{name}.map"
    results = texeleye("plan", grid, "--scenarios", f"{grid}.scen").results
    assert len(results) > 150
    for result in results:
        assert result["length"] == pytest.approx(result["optimal"], rel=1e-4, abs=1e-3)


def test_the_intel_lab_is_mapped_from_raw_odometry(texeleye, tmp_path, data, thorough):
    texeleye("map", data / "laser/intel-raw.log", "--trajectory", "a.tum")
    found, truth = places(tmp_path / "a.tum"), corrected_poses(data)[:, :2] @ [1, 1j]
    found, truth = found - found.mean(), truth - truth.mean()
    errors = np.abs(found * np.exp(1j * np.angle(np.vdot(found, truth))) - truth)
    assert np.sqrt(np.mean(errors**2)) < 0.1


def test_the_robot_is_found_in_the_intel_lab(texeleye, tmp_path, data, thorough):
    texeleye("map", data / "laser/intel-corrected.log", "--poses=given", "-o", "lab.yaml")
    truth = corrected_poses(data)
    for start, first in [(["--start={},{},{}".format(*truth[0])], 0), ([], 50)]:
        texeleye("localize", "lab.yaml", data / "laser/intel-raw.log", "--trajectory=a.tum", *start)
        errors = np.abs(places(tmp_path / "a.tum") - truth[:, :2] @ [1, 1j])[first:]
        assert np.median(errors) < 0.05 and errors.max() < 0.5


def test_the_simulated_robot_reaches_its_goal(build):
    output = subprocess.run([build / "examples/simulated_robot"], capture_output=True, check=True)
    assert json.loads(output.stdout.splitlines()[-1])["metres_from_goal"] < 0.3


def test_a_map_past_the_limit_is_refused(texeleye, tmp_path):
    (tmp_path / "a.log").write_text(scan_line(0) + scan_line(90000))
    outcome = texeleye("map", "a.log", "--poses=given", status=1)
    assert "scan 2: the map would be" in outcome.messages


@pytest.mark.parametrize("method, words", [("gpu", "plan_advance"), ("cpu", "that was asked")])
def test_plan_explains_its_method_for_costs(texeleye, tmp_path, method, words):
    (tmp_path / "a.map").write_text(ROOM)
    (tmp_path / "costs.pgm").write_bytes(b"P5 5 3 255\n" + bytes([10] * 15))
    query = ["--from", "0,0", "--to", "0,2", "--costs", "costs.pgm"]
    outcome = texeleye("plan", "a.map", *query, "--method", method, "--explain")
    assert outcome.results[0]["cost"] == 4
    assert words in outcome.messages


def test_plan_explains_two_goals(texeleye, tmp_path):
    (tmp_path / "a.map").write_text(ROOM)
    queries = [f"0 a.map 5 3 0 0 {x} 0 {x}\n" for x in (0, 0, 1, 0)]
    (tmp_path / "a.scen").write_text("version 1\n" + "".join(queries))
    outcome = texeleye("plan", "a.map", "--scenarios", "a.scen", "--explain")
    assert len(outcome.results) == 4
    assert outcome.messages.count("of texture memory") == 2
