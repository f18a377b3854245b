import numpy as np
import pytest

import texeleye
from texeleye.files import load, save


@pytest.mark.parametrize("shape", [(1, 1), (5, 7), (3, 641), (4, 9, 3)])
@pytest.mark.parametrize("name", ["a.png", "a.PNM"])
def test_lossless_formats_round_trip(tmp_path, shape, name):
    pixels = np.random.default_rng(1).integers(0, 256, shape, dtype=np.uint8)
    save(tmp_path / name, pixels)
    assert np.array_equal(load(tmp_path / name).numpy(), pixels)


def test_a_failure_names_the_file(tmp_path):
    with pytest.raises(texeleye.Error, match="absent.png: No such file"):
        load(tmp_path / "absent.png")
    with pytest.raises(ValueError, match="end the name with"):
        save(tmp_path / "a.bmp", np.zeros((2, 2), np.uint8))
    assert not list(tmp_path.iterdir())


def test_pngsuite_reads_as_in_opencv(data):
    cv2 = pytest.importorskip("cv2")
    paths = sorted((data / "formats/pngsuite").glob("[!x]*.png"))
    assert len(paths) == 161
    for path in paths:
        ours = np.atleast_3d(load(path).numpy(bgr=True))
        assert (ours == cv2.imread(str(path))).all(), path.name


def test_broken_pngs_are_refused(data):
    paths = sorted((data / "formats/pngsuite").glob("x*.png"))
    assert len(paths) == 14
    for path in paths:
        with pytest.raises(texeleye.Error, match=f"{path.name}: .*PNG") as failure:
            load(path)
        assert failure.value.status == "TXE_ERR_DATA"


def test_jpegs_read_as_in_opencv(data):
    cv2 = pytest.importorskip("cv2")
    paths = sorted((data / "formats/jpeg").glob("*.jpg"))
    assert len(paths) == 16
    for path in paths:
        ours = np.atleast_3d(load(path).numpy(bgr=True)).astype(int)
        assert np.abs(ours - cv2.imread(str(path))).max() <= 2 * (path.stem == "cmyk"), path.name


def test_missing_huffman_tables_are_the_standard_ones(data):
    bare, full = (data / f"formats/jpeg/{n}.jpg" for n in ["mjpeg_no_huffman", "baseline_422"])
    assert np.array_equal(load(bare).numpy(), load(full).numpy())
