import pytest


@pytest.mark.parametrize("limits", ["", "--max-texture-size=2048 --disable=exact-texels"])
def test_every_operation_gives_its_known_answer(texeleye, thorough, limits):
    gpu, *checks = texeleye("check", *limits.split()).results
    assert gpu["renderer"] and len(checks) > 100
    assert [check for check in checks if check["result"] != "right"] == []


def test_a_16_bit_gpu_refuses_and_is_never_wrong(texeleye, thorough):
    _, *checks = texeleye("check", "--disable=highp").results
    results = {check["check"]: check["result"] for check in checks}
    assert set(results.values()) == {"right", "refused"}
    assert results["sobel"] == "right" and results["matrices"] == "refused"
