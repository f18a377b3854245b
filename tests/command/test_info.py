def test_the_gpu_comes_first_with_its_limits_and_features(texeleye):
    gpu, *devices = texeleye("info", "--max-texture-size", 2048, "--disable", "fusing").results
    assert gpu["kind"] == "gpu" and gpu["max_texture_size"] == 2048
    assert gpu["features"]["fusing"] is False and "dmabuf" in gpu["features"]
    assert {device["kind"] for device in devices} <= {"camera", "display"}


def test_software_rendering_has_a_reason(texeleye):
    gpu = texeleye("info").results[0]
    assert gpu["software"] == ("software_reason" in gpu)


def test_a_missing_camera_points_to_info(texeleye, tmp_path):
    outcome = texeleye("run", "/dev/video999", "gray", "-o", "out.png", status=1)
    assert "/dev/video999" in outcome.messages and "texeleye info" in outcome.messages
    assert not list(tmp_path.iterdir())
