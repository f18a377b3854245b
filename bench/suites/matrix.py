"""Matrix products beside a plain shader, and beside NumPy's BLAS on one thread."""

from typing import Iterator

import numpy as np
from measure import Bench, Peer, Row
from threadpoolctl import threadpool_info, threadpool_limits

import texeleye
from texeleye.image import Array

SIDES = [64, 512, 2048]
TARGETS = {512: 4.0}

# One result in each fragment, and two fetches for each term, of 24-bit fixed-point numbers.
PLAIN = """
uniform sampler2D right;

float number(vec4 texel) {
    return dot(texel.rgb, 255.0 * vec3(1.0, 256.0, 65536.0) / 8388608.0) - 1.0;
}

void main() {
    float sum = 0.0, term = 0.5 / SIDE;
    for (int k = 0; k < int(SIDE); k++) {
        sum += number(texture2D(txe_source, vec2(term, txe_uv.y))) *
               number(texture2D(right, vec2(txe_uv.x, term)));
        term += 1.0 / SIDE;
    }
    vec3 shifted = floor((sum / SIDE + 1.0) * vec3(8388608.0, 32768.0, 128.0));
    gl_FragColor = vec4((shifted - 256.0 * vec3(shifted.yz, 0.0)) / 255.0, 1.0);
}
"""
PLACES = np.array([1, 256, 65536])


def plain_ms(bench: Bench, a: Array, b: Array) -> float:
    def picture(matrix: Array) -> texeleye.Image:
        fixed = ((matrix.astype(float) + 1) * 2**23).astype("<u4")
        return texeleye.Image(fixed[..., np.newaxis].view(np.uint8)[..., :3])

    kernel = texeleye.Kernel(PLAIN.replace("SIDE", f"{len(a)}.0"))
    kernel.set(right=picture(b))
    left, out = picture(a), texeleye.Image()
    ms = bench.time_gpu(lambda: kernel.apply(left, out))
    product = (out.numpy() @ PLACES / 2**23 - 1) * len(a)
    assert np.allclose(product, a @ b, atol=0.01), "the plain shader is wrong"
    return ms


def product_row(bench: Bench, work: str, a: Array, b: Array, peers: list[Peer]) -> Row:
    """BLAS gets floats, as it has no integers: 64-bit ones where it must be exact."""
    integers = a.dtype.kind == "i"
    exact = a.astype(float) @ b.astype(float)
    error = np.abs(texeleye.matmul(a, b) - exact).max() / np.abs(exact).max()
    note = f"error {error:.1e} of the largest" if error else "exact"

    bound = float(np.abs(a).max()) * float(np.abs(b).max()) * len(b)
    dtype = np.float64 if integers and bound > 2**24 else np.float32
    x, y, out = a.astype(dtype), b.astype(dtype), exact.astype(dtype)
    blas: dict[str, str] = next(
        (pool for pool in threadpool_info() if pool["user_api"] == "blas"), {}
    )
    with threadpool_limits(1):
        blas_ms = bench.time(lambda: np.matmul(x, y, out=out))
    name = "OpenBLAS" if blas.get("internal_api") == "openblas" else "NumPy"

    left, right = texeleye.Matrix(a), texeleye.Matrix(b)
    return Row(
        work,
        "{}x{}".format(*a.shape),
        bench.time_gpu(lambda: left @ right),
        [*peers, Peer(f"{name}, one thread", blas_ms)],
        bench.time(lambda: texeleye.matmul(a, b)),
        "WRONG: " * bool(error > (0 if integers else 1e-5)) + note,
    )


def rows(bench: Bench) -> Iterator[Row]:
    random = np.random.default_rng(1)
    software = texeleye.default_context().info.software_reason
    for side in SIDES[:-1] if software else SIDES:
        a, b = random.uniform(-0.999, 0.999, (2, side, side)).astype(np.float32)
        plain = Peer("plain", plain_ms(bench, a, b), TARGETS.get(side))
        yield product_row(bench, "matrix product, floats", a, b, [plain])
        yield product_row(bench, "matrix times vector, floats", a, b[:, :1].copy(), [])
        a, b = random.integers(-127, 128, (2, side, side), dtype=np.int32)
        yield product_row(bench, "matrix product, 8-bit integers", a, b, [plain])
        if side in TARGETS:
            a = random.integers(-(2**15), 2**15, (side, side), dtype=np.int32)
            yield product_row(bench, "matrix product, 16-bit by 3-bit integers", a, b // 32, [])
