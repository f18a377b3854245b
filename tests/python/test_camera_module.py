import os

import numpy as np
import pytest

import texeleye
from texeleye.camera import Camera, Display

HEADER = b"YUV4MPEG2 W5 H3 F25:1 Cmono XCOLORRANGE=FULL\n"


def test_iterating_gives_each_frame_of_a_file(tmp_path):
    frames = np.random.default_rng(1).integers(0, 256, (3, 3, 5), dtype=np.uint8)
    path = tmp_path / "clip.y4m"
    path.write_bytes(HEADER + b"".join(b"FRAME\n" + frame.tobytes() for frame in frames))
    with Camera(path) as camera:
        images = list(camera)
        assert camera.mode[:2] == (5, 3) and camera.mode.fps == 25
        assert camera.frame_info.sequence == 2
    assert np.array_equal([image.numpy() for image in images], frames)


def test_options_reach_the_source():
    with Camera("test:", size=(64, 48), grey=True) as camera:
        assert camera.read().shape == (48, 64)


def test_a_silent_pipe_times_out_and_reading_goes_on():
    reader, writer = os.pipe()
    os.write(writer, HEADER)
    with Camera(f"/dev/fd/{reader}") as camera:
        with pytest.raises(texeleye.Timeout):
            camera.read(timeout=0.15)
        os.write(writer, b"FRAME\n" + bytes(range(15)))
        assert camera.read(timeout=30).numpy()[2, 4] == 14
    os.close(reader)
    os.close(writer)


def test_failures_name_their_cause():
    with pytest.raises(texeleye.Error, match="/dev/video999"):
        Camera("/dev/video999")
    with pytest.raises(ValueError, match="limited"):
        Camera("test:", range="tv")
    with pytest.raises(texeleye.Error, match="no control 'gain'"):
        Camera("test:").set_control("gain", 1)
    with pytest.raises(texeleye.Error):
        Display("no-such-connector")
