"""The programs of the in-tree build. Each must show in its report that the module ran its calls."""

import os
import re
import sys
from pathlib import Path

import pytest
from support import BUILD, parse_call_counts, run_command

OPENCV_BUILD = Path(os.environ["FTDSP_OPENCV_BUILD"])
OPENCV_SOURCE = Path(os.environ["FTDSP_OPENCV_SOURCE"])
SAMPLE_DATA = OPENCV_SOURCE / "samples/data"
VERBOSE = {"OPENCV_FTDSP_VERBOSE": "1", "OPENCV_OPENCL_RUNTIME": "disabled"}


def get_handled_functions(result):
    return {name for name, (handled, _) in parse_call_counts(result.stderr).items() if handled > 0}


@pytest.mark.parametrize(
    "test_filter, function, is_in_opencv_5",
    [
        ("Imgproc_Sobel.*:Imgproc_PreCornerDetect.*", "Sobel", True),
        ("Imgproc_Laplace.*", "Laplacian", True),
        ("Imgproc_SpatialGradient.*", "spatialGradient", True),
        ("Imgproc_Canny.*:*Canny_Modes.*", "Canny", True),
        # These two call OpenCV 4's C functions, which bypass the wrappers and reach only the Sobel hook.
        ("Imgproc_MinEigenVal.*", "Sobel", False),
        ("Imgproc_EigenValsVecs.*", "Sobel", False),
        ("Imgproc_GoodFeatureToT.*", "cornerHarris", False),
    ],
)
def test_opencvs_own_tests_pass_on_the_module(tmp_path, test_filter, function, is_in_opencv_5):
    if os.environ["FTDSP_OPENCV_VERSION"].startswith("5") and not is_in_opencv_5:
        pytest.skip("OpenCV 5's imgproc suite has no such test")
    # These tests compute their reference from any photograph, and imread ignores the extension.
    (tmp_path / "cv/shared").mkdir(parents=True)
    (tmp_path / "cv/shared/fruits.png").symlink_to(SAMPLE_DATA / "fruits.jpg")
    environment = {**VERBOSE, "OPENCV_TEST_DATA_PATH": str(tmp_path)}
    result = run_command(
        OPENCV_BUILD / "bin/opencv_test_imgproc", f"--gtest_filter={test_filter}", env=environment
    )
    assert function in get_handled_functions(result)


def test_tutorial():
    assert "Sobel" in get_handled_functions(run_command(BUILD / "samples/tutorial", env=VERBOSE))


def test_demo(tmp_path):
    result = run_command(BUILD / "samples/demo", SAMPLE_DATA / "building.jpg", tmp_path, env=VERBOSE)
    assert {"Sobel", "Canny"} <= get_handled_functions(result)


def test_perf_suite_runs():
    options = ["--perf_force_samples=1", "--gtest_filter=*/0"]
    result = run_command(OPENCV_BUILD / "bin/opencv_perf_ftdsp", *options, env=VERBOSE)
    assert {"Sobel", "maskAwareBlur"} <= get_handled_functions(result)


def test_wrapped_function_keeps_its_name_in_errors():
    source = "import cv2, numpy; cv2.Canny(numpy.zeros((3, 3)), numpy.zeros((3, 3)), 1, 2)"
    result = run_command(
        sys.executable, "-c", source, env={"PYTHONPATH": str(OPENCV_BUILD / "lib/python3")}, check=False
    )
    assert "in function 'Canny'" in result.stderr


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    directory = tmp_path_factory.mktemp("installation")
    run_command("cmake", "--install", OPENCV_BUILD, env={"DESTDIR": str(directory)})
    return directory


def test_opencv_installs_with_the_library_and_its_headers(installation):
    assert list(installation.rglob("libopencv_ftdsp.so"))
    assert list(installation.rglob("ftdsp/hal/imgproc.hpp"))


def test_opencv_installs_with_typing_stubs(installation):
    refinements = OPENCV_SOURCE / "modules/python/src2/typing_stubs_generation/api_refinement.py"
    if not refinements.exists() or "Feature2D" in refinements.read_text():
        pytest.skip("this OpenCV generates no stubs without modules that build.sh leaves out")
    (stubs,) = installation.rglob("cv2/ftdsp/__init__.pyi")
    assert re.search(r"^def maskAwareBlur\(", stubs.read_text(), re.MULTILINE)
