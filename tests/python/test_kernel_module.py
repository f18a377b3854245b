import numpy as np
import pytest

import texeleye
from texeleye.kernel import Kernel
from texeleye.life import Life


def test_a_kernel_takes_numbers_and_images():
    kernel = Kernel(
        "uniform vec3 gain; uniform sampler2D other;"
        "void main() { gl_FragColor.rgb = gain * txe_pixel().rgb + txe_pixel(other).rgb; }"
    )
    kernel.set(gain=(1, 2, 0), other=texeleye.Image(np.full((2, 3), 5, np.uint8)))
    out = kernel(np.full((2, 3), 10, np.uint8), iterations=2, size=(4, 1))
    assert out.tolist() == [[[20, 55, 5]] * 4]
    with pytest.raises(ValueError, match="not declared"):
        kernel.set(offset=1)


def test_a_failed_reload_changes_nothing(tmp_path):
    path = tmp_path / "blue.frag"
    path.write_text("void main() { gl_FragColor.x = 1.0; }")
    kernel = Kernel(path, shadercl=True)
    path.write_text("void main() {\noops; }")
    with pytest.raises(texeleye.Error, match="blue.frag:2:"):
        kernel.reload()
    assert kernel(np.zeros((1, 1), np.uint8)).tolist() == [[[0, 0, 255]]]


def test_a_blinker_turns(tmp_path):
    start = np.zeros((3, 3), np.uint8)
    start[1] = 255
    life = Life(start)
    life.step()
    life.save(tmp_path / "out.cells")
    assert life.population == 3 and (life.image().numpy() == start.T).all()
    assert (tmp_path / "out.cells").read_text() == "!Rule: B3/S23\n" + ".O.\n" * 3
    with pytest.raises(ValueError, match="not a rule"):
        Life(start, "B9")
