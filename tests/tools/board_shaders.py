"""Captures the programs that a command compiles, and puts them to other compilers."""

import hashlib
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

TOOLS = Path(__file__).resolve().parent
DRIVERS = ["vc4", "v3d", "v3d7", "lima"]
REJECTIONS = "Failed to |failed to compile|gpir: |ppir: |[Uu]nknown NIR|Unknown intrinsic"


@dataclass
class Program:
    name: str
    constants: str
    path: Path  # Without .vert or .frag.
    highp: bool
    fused: str  # As a pass's name has it: "+threshold".


@dataclass
class Verdict:
    rejection: Optional[str]
    instructions: int
    threads: int
    spills: int
    loops: int


def capturing(folder: Path) -> dict[str, str]:
    """An environment in which Mesa leaves each program that it links in the folder."""
    return {**os.environ, "MESA_SHADER_CAPTURE_PATH": str(folder)}


def programs_in(folder: Path) -> list[Program]:
    """Each distinct program of ours that was captured."""
    programs = {}
    for file in folder.glob("*.shader_test"):
        text = file.read_text(errors="replace")
        parts = re.split(r"^\[(vertex|fragment) shader\]\n", text, flags=re.M)
        sources = dict(zip(parts[1::2], parts[2::2]))
        header = re.match(r"#version 100\n// (\w+)\n#define TXE_HIGHP", sources.get("fragment", ""))
        if not header:
            continue  # A user's kernel.
        digest = hashlib.sha1(text.encode()).hexdigest()[:8]
        path = folder / f"{header[1]}-{digest}"
        path.with_suffix(".vert").write_text(sources["vertex"])
        path.with_suffix(".frag").write_text(sources["fragment"])
        preamble = sources["fragment"].split("#if", 1)[0]
        defines = re.findall(r"^#define (?:TXE_)?(\w+) ([1-9]\d*)$", preamble, flags=re.M)
        constants = " ".join(f"{name}={value}" for name, value in defines)
        fused = "".join("+" + name for name in re.findall(r" v = (\w+)\(", preamble))
        programs[path] = Program(header[1], constants, path, "TXE_HIGHP 1" in preamble, fused)
    return sorted(programs.values(), key=lambda program: (program.name, program.constants))


def es2_faults(program: Program) -> Optional[str]:
    """What glslang has against the program as GLSL ES 1.00, with Appendix A's limits on loops."""
    files = [program.path.with_suffix(suffix) for suffix in (".vert", ".frag")]
    if any("#extension" in file.read_text() for file in files):
        return "it uses an extension"
    # Such a program is only made where the context has found that a uniform may bound a loop.
    limits = [] if "UNIFORM_LOOP" in program.constants else [TOOLS / "es2-limits.conf"]
    result = subprocess.run(["glslangValidator", *limits, *files], capture_output=True, text=True)
    return result.stdout if result.returncode else None


def _number(pattern: str, text: str) -> int:
    found = re.findall(pattern, text)
    return int(found[-1]) if found else 0


def compile_on(driver: str, programs: list[Program], folder: Path) -> list[Verdict]:
    runner, compiler = TOOLS / "on-gpu-driver", folder / "compile-shaders"
    if not compiler.exists():
        source = TOOLS / "compile-shaders.c"
        subprocess.run([runner, "cc", source, "-o", compiler, "-lEGL", "-lGLESv2"], check=True)
    log = subprocess.run(
        ["timeout", str(20 + 5 * len(programs)), runner, driver, compiler],
        input="".join(f"{program.path}\n" for program in programs),
        env={**os.environ, "ON_GPU_STATS": "1"},
        stderr=subprocess.PIPE,
        text=True,
    ).stderr
    sections = re.split(r"^PROGRAM .*\n", log, flags=re.M)[1:]
    if len(sections) != len(programs):
        raise RuntimeError(f"{driver} stopped early:\n{log[-2000:]}")
    verdicts = []
    for section in sections:
        rejection = re.search(f".*(?:{REJECTIONS}).*", section)
        stats = "\n".join(re.findall(r"(?:FS|FRAGMENT) shader.*", section))
        verdicts.append(
            Verdict(
                rejection[0] if rejection else None,
                _number(r"(\d+) inst,", stats),
                _number(r"(\d+) threads", stats),
                _number(r"(\d+):\d+ spills", stats),
                _number(r"(\d+) loops", stats),
            )
        )
    return verdicts
