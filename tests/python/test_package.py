import importlib
import pkgutil
import subprocess
import threading
from ctypes import sizeof
from pathlib import Path

import numpy as np
import pytest

import texeleye
from texeleye._library import Struct

PHOTO = np.random.default_rng(1).integers(0, 256, (37, 53, 3), dtype=np.uint8)


@pytest.mark.parametrize(
    "array",
    [
        PHOTO,
        PHOTO[3:20, 5:31],
        PHOTO[::-1],
        PHOTO[::2, ::3, ::-1],
        PHOTO[:, :, 1],
        PHOTO[:, :, 1].T,
        PHOTO[:1, :1],
        np.broadcast_to(PHOTO[0], PHOTO.shape),
    ],
)
def test_any_strides_go_in_and_out(array):
    assert np.array_equal(texeleye.run(array, "invert"), 255 - array)
    out = np.zeros(array.shape[::-1], np.uint8).T
    texeleye.Pipeline("invert").run(array, out)
    assert np.array_equal(out, 255 - array)


def test_bgr_is_opencvs_order():
    assert np.array_equal(
        texeleye.run(PHOTO[:, :, ::-1], "gray", bgr=True), texeleye.run(PHOTO, "gray")
    )
    assert np.array_equal(texeleye.run(PHOTO, "copy", bgr=True), PHOTO)


def test_images_stay_on_the_gpu():
    image = texeleye.Image(PHOTO)
    grey = texeleye.Pipeline("gray").apply(image)
    assert (image.shape, grey.shape) == (PHOTO.shape, PHOTO.shape[:2])
    assert np.array_equal(texeleye.run(grey, "sobel"), texeleye.run(PHOTO, "gray,sobel"))


def test_errors_are_exceptions():
    with pytest.raises(ValueError, match="did you mean 'sobel'"):
        texeleye.run(PHOTO, "sobol")
    with pytest.raises(texeleye.ArgumentError, match="float64"):
        texeleye.run(PHOTO / 2, "copy")
    with pytest.raises(texeleye.ArgumentError, match="empty"):
        texeleye.Image().numpy()
    with pytest.raises(texeleye.Error, match="unknown device"):
        texeleye.Context("toaster")


def test_each_thread_gets_its_own_context():
    results = []
    threads = [
        threading.Thread(target=lambda: results.append(texeleye.run(PHOTO, "invert")))
        for _ in range(3)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [np.array_equal(result, 255 - PHOTO) for result in results] == [True] * 3


def test_the_mirrored_structs_match_the_headers():
    for module in pkgutil.iter_modules(texeleye.__path__):
        importlib.import_module("texeleye." + module.name)
    include = Path(__file__).parents[2] / "include"
    lines = ["#include <assert.h>", "#include <texeleye/texeleye.h>"]
    for struct in Struct.__subclasses__():
        facts = [f"sizeof({struct.c_name}) == {sizeof(struct)}"] + [
            f"offsetof({struct.c_name}, {name}) == {getattr(struct, name).offset}"
            for name, _ in struct._fields_
        ]
        lines += [f"static_assert({fact});" for fact in facts]
    compiler = ["cc", "-fsyntax-only", f"-I{include}", "-xc", "-"]
    assert subprocess.run(compiler, input="\n".join(lines), text=True).returncode == 0


def test_results_come_with_a_key_for_each_stage():
    pipeline = texeleye.Pipeline("histogram,invert,histogram")
    pipeline.run(np.zeros((2, 3), np.uint8))
    assert pipeline.results == {"histogram": [6] + [0] * 255, "histogram_2": [0] * 255 + [6]}
