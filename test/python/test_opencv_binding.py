"""cv2.ftdsp, in an OpenCV that was built with the module."""

import re
import sys

import cv2
import numpy as np
import pytest
from support import (
    SOURCE,
    assert_blurred,
    compute_reference_blur,
    compute_reference_sobel,
    make_random_image,
    run_command,
)

ftdsp = cv2.ftdsp
LAYOUTS = {
    "whole": lambda a: a,
    "slice": lambda a: a[3:-2, 5:-1],
    "strided": lambda a: a[::2, ::3],
    "reversed": lambda a: a[::-1, ::-1],
    "transposed": lambda a: a.T,
}
for_each_layout = pytest.mark.parametrize("make_view", LAYOUTS.values(), ids=LAYOUTS.keys())


@pytest.fixture(autouse=True)
def reset_module():
    ftdsp.setTarget(ftdsp.TARGET_HOST)
    ftdsp.resetStats()


@for_each_layout
def test_sobel_and_edges(make_view):
    image = make_view(make_random_image((40, 90), np.uint8))
    dx, dy = compute_reference_sobel(image)
    np.testing.assert_array_equal(cv2.Sobel(image, cv2.CV_64F, 1, 0), dx)
    np.testing.assert_array_equal(ftdsp.sobelGradient(image), (dx, dy))
    np.testing.assert_allclose(ftdsp.sobelMagnitude(image), np.hypot(dx, dy), rtol=1e-6)
    np.testing.assert_allclose(ftdsp.sobelDirection(image), np.arctan2(dy, dx) % (2 * np.pi), atol=2e-5)
    np.testing.assert_array_equal(ftdsp.sobelEdges(image, 400), 255 * (abs(dx) + abs(dy) > 400))
    assert ftdsp.getStats().handled == 5


@for_each_layout
@pytest.mark.parametrize("dtype", [np.uint16, np.float32])
def test_blur(make_view, dtype):
    image, mask = make_view(make_random_image((40, 50), dtype)), make_view(
        abs(make_random_image((40, 50), np.float64, 1)) / 1000
    )
    valid = make_view(make_random_image((40, 50), np.uint8, 2) // 30)
    assert_blurred(
        ftdsp.maskAwareBlur(image, mask, 90, valid=valid), compute_reference_blur(image, mask, 90, valid > 0)
    )
    assert_blurred(ftdsp.maskAwareGaussianBlur(image, None, 4), compute_reference_blur(image, 1, 24))


def test_blur_in_place_into_a_slice():
    image = make_random_image((40, 50), np.float32)
    expected = image.astype(float)
    expected[5:30, 8:44] = compute_reference_blur(image[5:30, 8:44], 1, 7)
    ftdsp.maskAwareBlur(image[5:30, 8:44], None, 7, dst=image[5:30, 8:44])
    assert_blurred(image, expected)


def test_wrapped_border_and_blur_mask():
    image = abs(make_random_image((40, 50), np.float32))
    expected = compute_reference_blur(np.pad(image, 6, "wrap"), 1, 6)[6:-6, 6:-6]
    assert_blurred(ftdsp.maskAwareBlur(image, None, 6, borderType=cv2.BORDER_WRAP), expected)
    image[image < 300] = 0
    assert_blurred(ftdsp.blurMask(image, 2, feather=0), compute_reference_blur(image, 1, 6, image > 0))


def test_mask_error_recommends_a_function_that_works():
    image, mask = make_random_image((4, 4), np.float32), make_random_image((4, 4), np.uint16)
    with pytest.raises(cv2.error, match="mask is CV_16UC1.*convertToSoftMask"):
        ftdsp.maskAwareBlur(image, mask, 1)
    assert_blurred(
        ftdsp.maskAwareBlur(image, ftdsp.convertToSoftMask(mask), 1),
        compute_reference_blur(image, mask / 65535, 1),
    )


def test_bool_mask_needs_opencv_5_or_a_uint8_view():
    image = make_random_image((4, 4), np.float32)
    mask = image > 0
    assert_blurred(ftdsp.maskAwareBlur(image, mask.view(np.uint8), 1), compute_reference_blur(image, mask, 1))
    if cv2.__version__.startswith("4."):
        with pytest.raises(cv2.error, match="mask data type"):
            ftdsp.maskAwareBlur(image, mask, 1)
    else:
        assert_blurred(ftdsp.maskAwareBlur(image, mask, 1), compute_reference_blur(image, mask, 1))


def test_manual_gives_the_generated_signatures():
    signatures = re.findall(r"^(\w+)(\(.*\) -> .*)$", (SOURCE / "doc/python.md").read_text(), re.MULTILINE)
    assert len(signatures) >= 8
    for name, parameters in signatures:
        assert getattr(ftdsp, name).__doc__.splitlines()[0] == name + parameters


def test_the_emulator_and_its_model():
    ftdsp.setTarget(ftdsp.TARGET_M7002)
    assert ftdsp.getTarget() == ftdsp.TARGET_M7002
    cycles = []
    for setting in ftdsp.M7002_LOW, ftdsp.M7002_MIDDLE:
        ftdsp.setM7002Model(cv2.ftdsp_M7002Model(setting))
        ftdsp.sobelEdges(make_random_image((64, 64), np.uint8), 100)
        cycles.append(ftdsp.getM7002Report().cycles)
    assert ftdsp.getM7002Model().dmaBytesPerCycle == 12.8
    assert cycles[0] > cycles[1] and sum(cycles) == ftdsp.getStats().cycles


@pytest.mark.parametrize(
    "target_name, expected_output",
    [("none", "0"), ("host", "1"), ("m7002", "2"), ("hots", "none, host or m7002")],
)
def test_the_environment_chooses_the_target(target_name, expected_output):
    program = "import cv2; print(cv2.ftdsp.getTarget())"
    result = run_command(
        sys.executable, "-c", program, env={"OPENCV_FTDSP_TARGET": target_name}, check=target_name != "hots"
    )
    assert expected_output in result.stdout + result.stderr


def test_the_build_information_names_the_hal():
    (line,) = [line for line in cv2.getBuildInformation().splitlines() if "Custom HAL" in line]
    assert line.count("ftdsp") == 1
