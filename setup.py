"""Builds the C libraries with make, and puts them inside the Python package."""

import re
import subprocess
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

BUILD = "build/pip"
LIBRARIES = [f"{BUILD}/libtexeleye.so.0", f"{BUILD}/libtexeleye-io.so.0"]


class BuildWithLibraries(build_py):  # type: ignore[misc]
    def run(self) -> None:
        super().run()
        subprocess.run(["make", f"BUILD={BUILD}", "CFLAGS=-O2", *LIBRARIES], check=True)
        package = Path(self.build_lib, "texeleye")
        package.mkdir(parents=True, exist_ok=True)
        for library in LIBRARIES:
            self.copy_file(library, str(package))


class NativeDistribution(Distribution):  # type: ignore[misc]
    def has_ext_modules(self) -> bool:
        return True


setup(
    version=re.findall('TXE_VERSION "(.*)"', Path("include/texeleye/status.h").read_text())[0],
    cmdclass={"build_py": BuildWithLibraries},
    distclass=NativeDistribution,
)
