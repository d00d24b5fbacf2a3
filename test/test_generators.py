"""The code that CMake generates for versions of OpenCV whose declarations differ from the adapters'."""

import re

import pytest
from support import BUILD, SOURCE, run_command

SPATIAL_GRADIENT = "InputArray src, OutputArray dx, OutputArray dy, int ksize, int borderType"
LAPLACIAN = (
    "InputArray src, OutputArray dst, int ddepth, int ksize, double scale, double delta, int borderType"
)

ROUTING_PROJECT = """
cmake_minimum_required(VERSION 4.4)
project(OpenCV CXX)
set(OPENCV_MODULE_opencv_imgproc_LOCATION "${PROJECT_SOURCE_DIR}/imgproc")
file(GLOB OPENCV_MODULE_opencv_imgproc_SOURCES imgproc/src/*.cpp)
add_library(opencv_imgproc ${OPENCV_MODULE_opencv_imgproc_SOURCES})
include("${CMAKE_FILES}/operation_registry.cmake")
include("${CMAKE_FILES}/in_tree/imgproc_routes.cmake")
ftdsp_route_imgproc(opencv_imgproc)
"""


def write_files(root, contents):
    for name, text in contents.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def configure(source, build, *options):
    """Returns CMake's messages on one line."""
    result = run_command("cmake", "-S", source, "-B", build, "-G", "Ninja", *options)
    return " ".join((result.stdout + result.stderr).split())


def test_in_tree_routes_fall_back_with_a_message(tmp_path):
    write_files(
        tmp_path,
        {
            "CMakeLists.txt": ROUTING_PROJECT,
            "imgproc/include/opencv2/imgproc.hpp": f"void spatialGradient({SPATIAL_GRADIENT});\n"
            f"void Laplacian({LAPLACIAN});\nvoid cornerHarris(InputArray src, OutputArray dst);",
            "imgproc/src/hal_replacement.hpp": "inline int hal_ni_spatialGradient(int other) { return 1; }",
            "imgproc/src/any.cpp": f"void spatialGradient({SPATIAL_GRADIENT})\n"
            "{ cv_hal_spatialGradient(0); }",
        },
    )
    messages = configure(tmp_path, tmp_path / "build", f"-DCMAKE_FILES={SOURCE}/modules/ftdsp/cmake")
    assert "cv::spatialGradient is accelerated through a wrapper" in messages  # its hook has changed
    assert "cv::Laplacian keeps OpenCV's implementation: 0 of imgproc's source files define it" in messages
    assert "cv::cornerHarris keeps OpenCV's implementation: imgproc.hpp does not declare it" in messages
    wrappers = (tmp_path / "build/modules/ftdsp/imgproc_routes/wrappers.cpp").read_text()
    assert re.findall(r"hooks::(try\w+)", wrappers) == ["trySpatialGradient"]


def test_preload_follows_the_signatures_of_its_opencv(tmp_path):
    (opencv_directory,) = re.findall(
        r"^OpenCV_DIR:\w+=(.*)", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE
    )
    write_files(
        tmp_path,
        {
            "OpenCVConfig.cmake": f'include("{opencv_directory}/OpenCVConfig.cmake")\n'
            f'list(PREPEND OpenCV_INCLUDE_DIRS "{tmp_path}")',
            "opencv2/imgproc.hpp": f"void Laplacian({LAPLACIAN}, int withoutDefault);\n"
            f"void spatialGradient({SPATIAL_GRADIENT}, int ddepth = CV_16S, double scale = 1);",
        },
    )
    build = tmp_path / "build"
    messages = configure(SOURCE, build, f"-DOpenCV_DIR={tmp_path}", "-DFTDSP_BUILD_SAMPLES=OFF")
    assert "the preload library leaves cv::Laplacian to OpenCV" in messages
    entries = (build / "generated/drop_ins.inc").read_text()
    assert (
        "trySpatialGradient(src, dx, dy, ksize, borderType), true && ddepth == (CV_16S) && scale == (1))"
        in entries
    )

    # The symbol that the interposer looks up must be the one that the compiler gives its definition.
    interposer = tmp_path / "interposer.o"
    source = SOURCE / "modules/ftdsp/preload/interposer.cpp"
    run_command("c++", "-std=c++23", "-c", source, "-I", build / "generated", "-o", interposer)
    defined = re.findall(r" T (_ZN2cv\d+\w+)", run_command("nm", interposer).stdout)
    assert defined == re.findall(r'"(_ZN\w+)"', entries) and defined[0].endswith("S5_iiid")


@pytest.mark.parametrize(
    "settings, reason",
    [
        (["X86_64=0", "CMAKE_SYSTEM_PROCESSOR=armv7l"], "only x86-64 and AArch64, not armv7l"),
        (["X86_64=0", "CMAKE_SYSTEM_PROCESSOR=riscv64"], "only x86-64 and AArch64, not riscv64"),
        (["CV_ENABLE_INTRINSICS=OFF"], "universal intrinsics"),
        (["CV_DISABLE_OPTIMIZATION=ON"], "universal intrinsics"),
        (["CPU_BASELINE_FINAL=SSE"], "SSE2 or NEON"),
        (["MSVC=1"], "GCC or Clang"),
        (["CMAKE_CXX_COMPILER_ID=GNU", "CMAKE_CXX_COMPILER_VERSION=12.2.0"], "GCC 13, not GNU 12.2.0"),
    ],
)
def test_unsupported_configuration_is_named_in_a_warning(settings, reason):
    supported = [
        "X86_64=1",
        "CV_ENABLE_INTRINSICS=ON",
        "CPU_BASELINE_FINAL=SSE2",
        "FTDSP_HAVE_STD_EXPECTED=1",
    ]
    script = SOURCE / "modules/ftdsp/cmake/in_tree/hook_status.cmake"
    result = run_command("cmake", *(f"-D{setting}" for setting in supported + settings), "-P", script)
    assert re.search(f"Warning.*ftdsp is disabled: .*{reason}", " ".join(result.stderr.split()))
