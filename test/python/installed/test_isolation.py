"""An installed package is self-contained, and its OpenCV core is invisible to cv2's."""

import importlib.metadata
import importlib.util
import os
import re
import sys
from pathlib import Path

import pytest
from support import SOURCE, run_command

import ftdsp

EXTENSION = ftdsp._native.__file__
CV2_VERSION = os.environ["FTDSP_CV2_VERSION"]  # empty where cv2 must be absent
PROGRAM = """
import os, sys
sys.setdlopenflags(os.RTLD_NOW | os.{binding})
import {modules}, numpy
cv2.setNumThreads(1)
ftdsp.set_num_threads(2)
image = numpy.random.default_rng(0).integers(0, 256, (1200, 1600), numpy.uint8)
for _ in range(3):
    assert numpy.array_equal(ftdsp.canny(image, 200, 600), cv2.Canny(image, 200, 600))
    try:
        cv2.Sobel(image, -1, 1, 0, ksize=4)
    except cv2.error:
        pass
    try:
        ftdsp.sobel_edges(image, 1, ksize=4)
    except ValueError:
        pass
print(cv2.__version__, cv2.getNumThreads(), ftdsp.get_num_threads())
"""


def test_package_is_installed_with_its_types_and_version():
    directory = Path(ftdsp.__file__).parent
    assert SOURCE not in directory.parents
    assert (directory / "py.typed").exists() and (directory / "_native.pyi").exists()
    assert ftdsp.__version__ == importlib.metadata.version("ftdsp")


def test_extension_exports_only_its_entry_point():
    assert (
        run_command("nm", "--dynamic", "--defined-only", "--just-symbols", EXTENSION).stdout
        == "PyInit__native\n"
    )


def test_extension_needs_only_base_system_libraries():
    dynamic_section = run_command("readelf", "--dynamic", EXTENSION).stdout
    libraries = set(re.findall(r"Shared library: \[(ld|\w+)", dynamic_section))
    assert "libc" in libraries and libraries <= {"ld", "libc", "libm", "libz", "libgcc_s"}


@pytest.mark.skipif(bool(CV2_VERSION), reason="this environment has cv2")
def test_patch_without_cv2():
    assert importlib.util.find_spec("cv2") is None
    with pytest.raises(ImportError, match="cv2"):
        ftdsp.patch_cv2()


@pytest.mark.skipif(not CV2_VERSION, reason="this environment has no cv2")
@pytest.mark.parametrize("binding", ["RTLD_LOCAL", "RTLD_GLOBAL"])
@pytest.mark.parametrize("modules", ["cv2, ftdsp", "ftdsp, cv2"])
def test_either_import_order(modules, binding):
    program = PROGRAM.format(modules=modules, binding=binding)
    assert (
        run_command(sys.executable, "-c", program, env={"OPENCV_IPP": "disabled"}).stdout
        == f"{CV2_VERSION} 1 2\n"
    )
