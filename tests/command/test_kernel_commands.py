import shutil
from pathlib import Path

import pytest

EXAMPLES = sorted((Path(__file__).parents[2] / "examples/kernels").glob("*.frag"))
MIXED = "varying float x;\nuniform float k[2];\nvoid main() {\n  gl_FragColor.x = 2*x - k[1];\n}\n"

needs_glslang = pytest.mark.skipif(not shutil.which("glslangValidator"), reason="it needs glslang")


@pytest.fixture
def run(texeleye):
    return lambda pipeline, *arguments, status=0: texeleye(
        "run", "test:", pipeline, "--frames=1", "--size=64x48", *arguments, status=status
    )


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_changes_the_picture(run, tmp_path, path):
    run("copy", "-o", "before.ppm")
    run(f"shader:file='{path}':iterations=2", "-o", "after.ppm")
    before, after = ((tmp_path / name).read_bytes() for name in ("before.ppm", "after.ppm"))
    assert before != after and len(before) == len(after) and len(set(after[20:])) > 10


@needs_glslang
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_is_portable(texeleye, path):
    assert texeleye("check", path).results[0]["portable"]


@needs_glslang
@pytest.mark.parametrize(
    "text, line",
    [
        (MIXED, 4),
        ("uniform int n;\nvoid main() {\n  for (int i = 0; i < n; i++) {}\n}", 3),
        ("\n#extension GL_OES_standard_derivatives : enable\nvoid main() {}", 2),
    ],
)
def test_check_names_the_line(texeleye, tmp_path, text, line):
    (tmp_path / "a b;.frag").write_text(text)
    outcome = texeleye("check", "a b;.frag", status=1)
    assert f"a b;.frag:{line}: " in outcome.messages and not outcome.results[0]["portable"]


def test_a_strict_gpu_gets_the_line_and_its_rewrite(run, texeleye, tmp_path, monkeypatch):
    if "llvmpipe" not in run("copy").messages:
        pytest.skip("it needs Mesa")
    (tmp_path / "k.frag").write_text(MIXED)
    run("shadercl:file=k.frag")
    monkeypatch.setenv("MESA_GLES_VERSION_OVERRIDE", "2.0")
    messages = run("shadercl:file=k.frag", status=1).messages
    assert "k.frag:4: " in messages and "gl_FragColor.x = 2.0*x - k[1];" in messages


def test_pipeline_text_sets_uniforms(run, tmp_path):
    (tmp_path / "k.frag").write_text(
        "uniform int iterations; uniform vec2 v; uniform bool on; uniform float idle;\n"
        "void main() { if (on) gl_FragColor.rgb = vec3(v, iterations) / 255.0; }"
    )
    size = "output_width=1:output_height=1"
    run(f"shader:file=k.frag:v=[1,2]:on=true:iterations=3:{size}", "-o", "out.ppm")
    assert (tmp_path / "out.ppm").read_bytes().endswith(b"1 1\n255\n\1\2\3")
    for setting, words in [
        ("w=1", "not declared (the kernel takes iterations, on, v)"),
        ("idle=1", "declared but unused"),
        ("v=1", "takes 2 numbers"),
        ("v='1.0); }'", "takes numbers"),
        ("on=1:on=0", "given twice"),
    ]:
        assert words in run(f"shader:file=k.frag:{setting}", status=2).messages


def test_a_missing_file_is_named(run):
    assert "gone.frag" in run("shader:file=gone.frag", status=1).messages
    assert "file or code" in run("shader", status=2).messages


def test_the_published_table_says_whose_hardware_it_is(texeleye, thorough):
    table = texeleye("bench", "shadercl", "--seconds=0.001", "--max-texture-size=1024").output
    assert b"other hardware" in table and table.splitlines()[-1].split()[-1] == b"197.0"


def test_the_plain_shaders_do_the_same_work(texeleye):
    names = ["gaussian:size=3", "gaussian:size=11", "sobel", "life:steps=3", "gray,invert"]
    rows = texeleye("bench", *names, "--json", "--size=64x48", "--seconds=0.02").results
    assert [row["work"] for row in rows] == names
    assert all(row["ms"] > 0 and row["transfer_ms"] > 0 and row["copy_ms"] > 0 for row in rows)
    differences = [row["plain_difference"] for row in rows if "plain_ms" in row]
    assert differences and max(differences) <= 1 and "plain_ms" not in rows[-1]
    assert "did you mean" in texeleye("bench", "sobl", status=2).messages
