"""`texeleye run`: what goes in, what comes out, and what happens when either fails."""

import os
import resource
import shutil
import signal
import subprocess
import time

import numpy as np
import pytest

MAIN_JOB = "gray,gaussian,sobel,threshold"
needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="it needs ffmpeg")


def noise(*shape):
    return np.random.default_rng(1).integers(0, 256, shape, dtype=np.uint8)


def grey_y4m(frames, fields="F30:1 Ip A1:1 Cmono XCOLORRANGE=FULL"):
    _, height, width = frames.shape
    header = f"YUV4MPEG2 W{width} H{height} {fields}\n".encode()
    return header + b"".join(b"FRAME\n" + frame.tobytes() for frame in frames)


def grey_frames(y4m):
    """Fails unless every frame is whole."""
    header, body = y4m.split(b"\n", 1)
    width, height = (int(field[1:]) for field in header.split()[1:3])
    records = np.frombuffer(body, np.uint8).reshape(-1, 6 + width * height)
    assert b"Cmono" in header and all(bytes(record[:6]) == b"FRAME\n" for record in records)
    return records[:, 6:].reshape(-1, height, width)


def read_pnm(path):
    _, size, _, pixels = path.read_bytes().split(b"\n", 3)
    width, height = map(int, size.split())
    return np.frombuffer(pixels, np.uint8).reshape(height, width, -1).astype(int)


def ffmpeg(*arguments, stdin=b""):
    command = ["ffmpeg", "-v", "error", *map(str, arguments), "-"]
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, check=True).stdout


@pytest.fixture
def start(build, tmp_path):
    """Starts the command with pipes on all three streams."""
    started = []

    def popen(*arguments, **options):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        command = [build / "texeleye", "run", *arguments]
        started.append(subprocess.Popen(command, cwd=tmp_path, **{**pipes, **options}))
        return started[-1]

    yield popen
    for process in started:
        process.kill()
        process.wait()


@pytest.mark.parametrize("size", [(1, 1), (3, 5), (7, 641)])
def test_grey_video_comes_out_as_it_went_in(texeleye, size):
    video = grey_y4m(noise(5, *size), "F30000:1001 Ip A1:1 Cmono XCOLORRANGE=FULL")
    outcome = texeleye("run", "-", "copy", "-o", "-", stdin=video)
    assert outcome.output == video
    assert outcome.messages.endswith('{"frame":3}\n{"frame":4}\n')


@pytest.mark.parametrize(
    "sampling, chroma",
    [("", 6), ("C420mpeg2", 6), ("C420paldv", 6), ("C422", 9), ("C444", 15), ("C444alpha", 15)],
)
def test_every_sampling_at_an_odd_size(texeleye, tmp_path, sampling, chroma):
    red = bytes([81] * 15 + [90] * chroma + [240] * chroma + [7] * 15 * ("alpha" in sampling))
    video = f"YUV4MPEG2 H3 W5 {sampling}\n".encode() + (b"FRAME\n" + red) * 2
    assert len(texeleye("run", "-", "copy", "-o", "%d.ppm", stdin=video).results) == 2
    assert np.abs(read_pnm(tmp_path / "1.ppm") - [255, 0, 0]).max() <= 1


@pytest.mark.parametrize(
    "header, options, black",
    [
        (b"", ["--size=2x2", "--format=yuv420"], 0),
        (b"", ["--size=2x2", "--format=NV12", "--range=full"], 16),
        (b"YUV4MPEG2 W2 H2\nFRAME\n", [], 0),
        (b"YUV4MPEG2 W2 H2 XCOLORRANGE=FULL\nFRAME\n", [], 16),
        (b"YUV4MPEG2 W2 H2 XCOLORRANGE=FULL\nFRAME\n", ["--range=limited"], 0),
    ],
)
def test_black_level(texeleye, header, options, black):
    stream = header + bytes([16] * 4 + [128] * 2)
    outcome = texeleye("run", "-", "gray", "-o-", *options, stdin=stream)
    assert grey_frames(outcome.output).tolist() == [[[black] * 2] * 2]


def test_the_matrix_can_be_709(texeleye, tmp_path):
    options = ["--size=1x1", "--format=yuv444", "--matrix=709", "-o", "a.ppm"]
    texeleye("run", "-", "copy", *options, stdin=bytes([63, 102, 240]))
    assert np.abs(read_pnm(tmp_path / "a.ppm") - [255, 0, 0]).max() <= 1


@pytest.mark.parametrize("width, height, stride", [(800, 6, 832), (4056, 3040, 4096)])
def test_padded_raw_frames_stay_aligned(texeleye, width, height, stride):
    frames = noise(2, height * 3 // 2, stride)
    options = [f"--size={width}x{height}", "--format=yuv420", f"--stride={stride}", "--range=full"]
    outcome = texeleye("run", "-", "gray", "-o-", *options, stdin=frames.tobytes())
    assert np.array_equal(grey_frames(outcome.output), frames[:, :height, :width])


def test_mjpeg_with_padding_and_a_thumbnail(texeleye, tmp_path):
    texeleye("run", "test:", "copy", "--size=64x48", "--frames=3", "-o", "%d.jpg")
    thumbnail = b"\xff\xe5\x00\x06\xff\xd8\xff\xd9"
    jpegs = [(tmp_path / f"{i}.jpg").read_bytes() for i in range(3)]
    stream = b"".join(jpeg[:2] + thumbnail + jpeg[2:] + bytes(9) for jpeg in jpegs)
    (tmp_path / "capture").write_bytes(stream)
    assert len(texeleye("run", "capture", "gray").results) == 3
    texeleye("run", "-", "copy", "-o", "last.ppm", stdin=stream)
    texeleye("run", "2.jpg", "copy", "-o", "photo.ppm")
    assert np.array_equal(read_pnm(tmp_path / "last.ppm"), read_pnm(tmp_path / "photo.ppm"))
    cut = texeleye("run", "-", "gray", stdin=stream[:-30], status=1)
    assert len(cut.results) == 2 and "cut short in frame 2" in cut.messages


@needs_ffmpeg
@pytest.mark.parametrize("stage, pixels, tolerance", [("gray", "gray", 0), ("copy", "rgb24", 2)])
def test_ffmpeg_reads_our_video(texeleye, tmp_path, stage, pixels, tolerance):
    for name in ["a.y4m", "a.pnm"]:
        texeleye("run", "test:", stage, "--size=321x241", "--frames=1", "-o", name)
    theirs = ffmpeg("-i", tmp_path / "a.y4m", "-f", "rawvideo", "-pix_fmt", pixels)
    error = np.abs(np.frombuffer(theirs, np.uint8) - read_pnm(tmp_path / "a.pnm").ravel())
    assert error.mean() <= tolerance


@needs_ffmpeg
def test_the_street_video(texeleye, data):
    video = ffmpeg("-i", data / "video/vtest60.avi", "-f", "yuv4mpegpipe")
    edges = grey_frames(texeleye("run", "-", MAIN_JOB, "-o-", stdin=video).output)
    assert edges.shape == (60, 288, 384) and set(np.unique(edges)) == {0, 255}
    assert 0.02 < (edges > 0).mean() < 0.2


def test_the_scene_ends_and_reports(texeleye):
    outcome = texeleye("run", "test:", MAIN_JOB, "--size=64x48", "--stats", "--explain")
    assert outcome.results == [{"frame": i} for i in range(90)]
    for words in ["90 frames of 64x48", "a second", "CPU time", "gaussian", "texture memory"]:
        assert words in outcome.messages


def test_live_frames_have_rising_times(texeleye):
    before = time.monotonic()
    results = texeleye("run", "test:", "gray", "--size=8x8", "--live", "--frames=3").results
    times = [before, *(result["time"] for result in results), time.monotonic()]
    assert len(times) == 5 and times == sorted(set(times))


def test_one_picture_name_gets_the_last_frame(texeleye, tmp_path):
    frames = noise(3, 4, 5)
    outcome = texeleye("run", "-", "copy", "-o", "%s%n.pgm", stdin=grey_y4m(frames))
    assert "only the last frame" in outcome.messages
    assert np.array_equal(read_pnm(tmp_path / "%s%n.pgm")[..., 0], frames[2])


def test_the_output_may_be_the_input(texeleye, tmp_path):
    frames = noise(9, 100, 200)
    (tmp_path / "a.y4m").write_bytes(grey_y4m(frames))
    texeleye("run", "a.y4m", "invert", "-o", "a.y4m")
    assert (tmp_path / "a.y4m").read_bytes() == grey_y4m(255 - frames)
    assert os.listdir(tmp_path) == ["a.y4m"]


def test_a_frame_is_not_held_up_by_the_next(start):
    video = grey_y4m(noise(1, 4, 4))
    process = start("-", "copy", "-o-")
    process.stdin.write(video)
    process.stdin.flush()
    assert process.stdout.read(len(video)) == video


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_whole_frames(start, tmp_path, number):
    frames = noise(3, 20, 30)
    process = start("-", "copy", "-o", "a.y4m")
    process.stdin.write(grey_y4m(frames)[:-1])
    process.stdin.flush()
    assert process.stdout.readline() and process.stdout.readline()
    process.send_signal(number)
    assert process.wait(60) == 0
    assert np.array_equal(grey_frames((tmp_path / "a.y4m").read_bytes()), frames[:2])
    assert os.listdir(tmp_path) == ["a.y4m"]


def test_a_cut_pipe_keeps_its_whole_frames_and_harms_no_file(texeleye, tmp_path):
    frames = noise(3, 4, 5)
    for kept, stage, wanted in [("a.y4m", "copy", frames), ("a.y4m.0.part", "invert", ~frames)]:
        outcome = texeleye("run", "-", stage, "-o", "a.y4m", stdin=grey_y4m(frames)[:-1], status=1)
        assert len(outcome.results) == 2
        assert "frame 2 has 19 of 20 bytes" in outcome.messages and kept in outcome.messages
        assert (tmp_path / kept).read_bytes() == grey_y4m(wanted[:2])
        assert (tmp_path / "a.y4m").read_bytes() == grey_y4m(frames[:2])


def test_a_cut_file_leaves_nothing(texeleye, tmp_path):
    (tmp_path / "in.y4m").write_bytes(grey_y4m(noise(3, 4, 5))[:-1])
    assert len(texeleye("run", "in.y4m", "copy", "-o", "out.y4m", status=1).results) == 2
    assert os.listdir(tmp_path) == ["in.y4m"]


def test_watching_shows_each_edit_of_a_shader(start, tmp_path):
    (tmp_path / "in.pgm").write_bytes(b"P5 1 1 255 a")
    shader = tmp_path / "a.frag"
    shader.write_text("void main() { gl_FragColor = vec4(0.2); }")
    process = start("in.pgm", "shader:file=a.frag", "--watch", "-o", "out.pgm")

    def comes_to_show(level):
        return any(
            process.stdout.readline() and read_pnm(tmp_path / "out.pgm")[0, 0, 0] == level
            for _ in range(40)
        )

    assert comes_to_show(51)
    shader.write_text("void main() { gl_FragColor = vec4(1.0); }\n")
    assert comes_to_show(255)
    process.terminate()
    assert process.wait(60) == 0


def limit_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))


@pytest.mark.parametrize("name", ["a.y4m", "a.png", "a.jpg", "a.pgm"])
def test_a_full_disk_harms_no_file(start, tmp_path, name):
    (tmp_path / "in.y4m").write_bytes(grey_y4m(noise(2, 400, 400)))
    (tmp_path / name).write_text("old")
    process = start("in.y4m", "copy", "-o", name, preexec_fn=limit_file_size)
    assert f"cannot write {name}: File too large" in process.communicate()[1].decode()
    assert process.returncode == 1 and (tmp_path / name).read_text() == "old"
    assert sorted(os.listdir(tmp_path)) == [name, "in.y4m"]


def test_a_full_disk_keeps_a_recordings_whole_frames(start, tmp_path):
    frames = noise(9, 100, 200)
    process = start("-", "copy", "-o", "a.y4m", preexec_fn=limit_file_size)
    process.communicate(grey_y4m(frames))
    assert process.returncode == 1
    assert (tmp_path / "a.y4m").read_bytes() == grey_y4m(frames[:2])


@pytest.mark.parametrize("options, words", [(["-o-"], "has closed it"), ([], "Broken pipe")])
def test_a_closed_pipe_ends_the_run(start, options, words):
    process = start("test:", "gray", "--size=64x48", "--live", *options)
    process.stdout.close()
    assert process.wait(60) == 1 and words in process.stderr.read().decode()


@pytest.mark.parametrize(
    "arguments, stdin, status, words",
    [
        ("absent.png copy", b"", 1, "absent.png: cannot open it: No such file"),
        (". copy", b"", 1, "Is a directory"),
        ("- copy", b"", 1, "standard input: it is empty"),
        ("- copy", b"RIFF....AVI ", 1, "ffmpeg -i"),
        ("- copy", b"YUV4MPEG2 W2 H2\n", 1, "no frames"),
        ("- copy", b"YUV4MPEG2 W2\n", 1, "no width or no height"),
        ("- copy", b"YUV4MPEG2 W-2 H2\n", 1, "bad field 'W-2'"),
        ("- copy", b"YUV4MPEG2 W60000 H60000\n", 1, "past the limit"),
        ("- copy", b"YUV4MPEG2 W2 H2 C420p10\n", 1, "-pix_fmt yuv420p"),
        ("- copy", b"YUV4MPEG2 W1 H1 Cmono\nFRAME\nabFRAME\nc", 1, "frame 1 does not start"),
        ("- copy --size=2x2 --format=grey", b"abc", 1, "size, format and stride"),
        ("- copy --format=nv12", b"abc", 2, "need a size"),
        ("- copy --size=2x2 --format=nv13", b"", 2, "no format 'nv13'"),
        ("- copy --size=2x2 --format=yuyv --stride=3", b"", 2, "stride of 3"),
        ("test: copy --frames=0", b"", 2, "--frames"),
        ("test: copy --control=gain", b"", 2, "NAME=VALUE"),
        ("test: copi -o a.png", b"", 2, "copy"),
        ("test: copy -o a.mp4", b"", 2, "end the name with"),
        ("test: copy -o %d-%d.png", b"", 2, "2 places"),
        ("test: copy -o absent/a.png", b"", 1, "cannot write absent/a.png"),
    ],
)
def test_bad_input_is_explained(texeleye, tmp_path, arguments, stdin, status, words):
    assert words in texeleye("run", *arguments.split(), stdin=stdin, status=status).messages
    assert not os.listdir(tmp_path)
