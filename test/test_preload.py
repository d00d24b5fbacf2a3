"""LD_PRELOAD in programs that know nothing of ftdsp."""

import re
import shutil
import sys

import pytest
from support import BUILD, SOURCE, parse_call_counts, run_command

LIBRARY = BUILD / "libopencv_ftdsp_preload.so"
PRELOAD = {"LD_PRELOAD": str(LIBRARY), "OPENCV_OPENCL_RUNTIME": "disabled", "OPENCV_FTDSP_VERBOSE": "1"}

# Prints a digest of the result, or the error.
DIGEST_PROGRAM = """
import hashlib, cv2, numpy as np
image = np.random.default_rng(0).integers(0, 255, (900, 700), np.uint8)
derivative = image.astype(np.int16)
flat = np.full((9, 9), 7, np.uint8)
cv2.setNumThreads(4)
try:
    print(hashlib.sha1(np.array({call})).hexdigest())
except cv2.error as error:
    print(repr(error.err))
"""

# The corner responses of a flat image are exactly 0; the accuracy tests cover other images.
SUPPORTED_CALLS = [
    ("Sobel", "cv2.Sobel(image, cv2.CV_64F, 1, 0, ksize=5)"),
    ("Scharr", "cv2.Scharr(image[2:, 3:], -1, 0, 1)"),
    ("Laplacian", "cv2.Laplacian(image, cv2.CV_16S, ksize=3, scale=2, delta=5)"),
    ("spatialGradient", "cv2.spatialGradient(image)"),
    ("Canny", "cv2.Canny(image, 300, 600, L2gradient=True)"),
    ("Canny", "cv2.Canny(derivative, derivative[::-1].copy(), 300, 400)"),
    ("cornerHarris", "cv2.cornerHarris(flat, 2, 3, 0.04) == 0"),
    ("cornerMinEigenVal", "cv2.cornerMinEigenVal(flat, 3) == 0"),
    ("cornerMinEigenVal", "cv2.goodFeaturesToTrack(flat, 5, 0.1, 1) is None"),
    ("cornerEigenValsAndVecs", "cv2.cornerEigenValsAndVecs(flat, 3, 3)[..., :2] == 0"),
]


def run_python(program, **environment):
    return run_command(sys.executable, "-c", program, env={**PRELOAD, **environment}, timeout=120)


def compile_with_opencv(name, output, *options):
    flags = run_command("pkg-config", "--cflags", "opencv4").stdout.split()
    libraries = ["-lopencv_imgproc", "-lopencv_core"]
    run_command("c++", SOURCE / "test/consumer" / name, "-o", output, *options, *flags, *libraries)
    return output


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return compile_with_opencv("plain.cpp", tmp_path_factory.mktemp("program") / "plain")


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    return compile_with_opencv(
        "plugin.cpp", tmp_path_factory.mktemp("plugin") / "plugin.so", "-shared", "-fPIC"
    )


@pytest.mark.parametrize("function, call", SUPPORTED_CALLS)
def test_supported_call_matches_opencv_and_is_counted_once(function, call):
    source = DIGEST_PROGRAM.format(call=call)
    expected = run_python(source, LD_PRELOAD="").stdout
    for target, counts in ("host", (1, 0)), ("none", (0, 1)):
        result = run_python(source, OPENCV_FTDSP_TARGET=target)
        assert result.stdout == expected
        assert parse_call_counts(result.stderr) == {function: counts}


@pytest.mark.parametrize(
    "function, call",
    [
        ("Sobel", "cv2.Sobel(cv2.UMat(image), cv2.CV_16S, 1, 0).get()"),
        ("Sobel", "cv2.Sobel(image, -1, 1, 0, ksize=4)"),
        ("Sobel", "cv2.Sobel(image, -1, 1, 0, borderType=cv2.BORDER_WRAP)"),
        ("Sobel", "cv2.Sobel(None, -1, 1, 0)"),
        ("Sobel", "(cv2.setUseOptimized(False), cv2.Sobel(image, -1, 1, 0))[1]"),
        ("Canny", "cv2.Canny(cv2.UMat(image), 300, 600).get()"),
        ("Canny", "cv2.Canny(image, 300, 600, apertureSize=9)"),
        ("cornerHarris", "cv2.cornerHarris(derivative, 2, 3, 0.04)"),
    ],
)
def test_declined_call_gives_opencvs_result_or_error(function, call):
    source = DIGEST_PROGRAM.format(call=call)
    result = run_python(source)
    assert result.stdout == run_python(source, LD_PRELOAD="").stdout
    assert parse_call_counts(result.stderr) == {function: (0, 1)}
    assert re.search(r"^ftdsp: +1 declined: \w+", result.stderr, re.MULTILINE)


def test_unmodified_program_is_accelerated_and_reported(program):
    result = run_command(program, env=PRELOAD)
    assert result.stdout == "8\n"
    header, counts = result.stderr.splitlines()
    assert re.fullmatch(r"ftdsp: version \d+\.\d+\.\d+, OpenCV \S+, target host, instruction set \S+", header)
    assert counts == "ftdsp: Sobel: 1 handled, 0 declined"


@pytest.mark.parametrize("value", ["", "0", "OFF"])
def test_no_report_unless_requested(program, value):
    assert run_command(program, env={**PRELOAD, "OPENCV_FTDSP_VERBOSE": value}).stderr == ""


def test_invalid_target_is_an_error(program):
    result = run_command(program, env={**PRELOAD, "OPENCV_FTDSP_TARGET": "hots"}, check=False)
    assert result.returncode != 0 and "none, host or m7002" in result.stderr


def test_missing_module_is_reported_and_opencv_runs(program, tmp_path):
    result = run_command(program, env={"LD_PRELOAD": shutil.copy(LIBRARY, tmp_path)})
    assert result.stdout == "8\n"
    assert "the preload library is inactive: libopencv_ftdsp.so" in result.stderr


def test_process_without_opencv_loads_nothing_else():
    def list_libraries(environment):
        mappings = run_command("cat", "/proc/self/maps", env=environment).stdout.splitlines()
        return {line.split()[-1] for line in mappings if ".so" in line}

    assert list_libraries(PRELOAD) - list_libraries({}) == {str(LIBRARY)}
    assert "called no replaced function" in run_python("pass").stderr


@pytest.mark.parametrize("hash_style", ["gnu", "sysv"])
def test_another_opencv_keeps_its_own_sobel(tmp_path, hash_style):
    other = tmp_path / "libother.so"
    source = SOURCE / "test/consumer/other_opencv.cpp"
    run_command("c++", "-shared", "-fPIC", f"-Wl,--hash-style={hash_style}", source, "-o", other)
    result = run_python(
        f"""
import ctypes, cv2, numpy as np
cv2.Sobel(np.zeros((4, 4), np.uint8), -1, 1, 0)
print(ctypes.CDLL("{other}").callSobel())
"""
    )
    assert result.stdout == "5\n"
    assert parse_call_counts(result.stderr) == {"Sobel": (1, 0)}
    assert f"inactive for {other}: it was built for libopencv_imgproc.so" in result.stderr


@pytest.mark.parametrize(
    "mode, target, expected", [("canny", "host", 3000), ("canny", "none", 3000), ("thread", "host", 8)]
)
def test_plugin_constructor_does_not_deadlock(plugin, mode, target, expected):
    source = f"import ctypes; print(ctypes.CDLL('{plugin}').getConstructorResult())"
    assert run_python(source, PLUGIN_MODE=mode, OPENCV_FTDSP_TARGET=target).stdout == f"{expected}\n"


def test_first_call_on_another_thread_is_accelerated(plugin):
    source = (
        f"import ctypes, threading; threading.Thread(target=ctypes.CDLL('{plugin}').computeSlope).start()"
    )
    assert parse_call_counts(run_python(source, PLUGIN_MODE="").stderr) == {"Sobel": (1, 0)}


def test_plugin_can_be_unloaded_and_reloaded(plugin):
    source = f"""
import ctypes, _ctypes
for _ in range(3):
    library = ctypes.CDLL("{plugin}")
    print(library.computeSlope())
    _ctypes.dlclose(library._handle)
"""
    assert run_python(source, PLUGIN_MODE="", OPENCV_FTDSP_TARGET="none").stdout == "8\n" * 3
