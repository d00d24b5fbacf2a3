"""What the tests of the built product share."""

import os
import re
import subprocess
from pathlib import Path

import numpy as np

SOURCE = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ["FTDSP_BUILD"])


def run_command(*command, check=True, env=None, **options):
    result = subprocess.run(
        [str(argument) for argument in command],
        capture_output=True,
        text=True,
        env={**os.environ, **(env or {})},
        **options,
    )
    assert not check or result.returncode == 0, result.stdout + result.stderr
    return result


def make_random_image(shape, dtype, seed=0):
    low, high = (
        (-1000, 1000) if np.issubdtype(dtype, np.floating) else (np.iinfo(dtype).min + 1, np.iinfo(dtype).max)
    )
    return np.random.default_rng(seed).uniform(low, high, shape).astype(dtype)


def sum_3x3_windows(image):
    padded = np.pad(image, 1)
    rows, columns = image.shape
    return sum(padded[y : y + rows, x : x + columns] for y in range(3) for x in range(3))


def compute_reference_blur(image, mask, iterations, valid=True):
    """The blur's definition, for one channel, in float64."""
    is_valid = np.isfinite(image) & valid
    weight, count = np.where(is_valid, np.square(mask, dtype=float), 0), np.maximum(
        sum_3x3_windows(is_valid * 1.0), 1
    )
    values = np.where(is_valid, image, 0).astype(float)
    for _ in range(iterations):
        values += weight * (sum_3x3_windows(values) / count - values)
    return np.where(is_valid, values, image)


def assert_blurred(result, expected):
    rounding = 0.5 if np.issubdtype(result.dtype, np.integer) else 0
    scale = np.iinfo(result.dtype).max if rounding else 1000
    np.testing.assert_allclose(result, expected, rtol=0, atol=5e-6 * scale + rounding)


def compute_reference_sobel(image):
    """d/dx and d/dy of one channel, with BORDER_REFLECT_101."""
    padded = np.pad(image.astype(float), 1, mode="reflect")
    column_differences, row_differences = padded[:, 2:] - padded[:, :-2], padded[2:] - padded[:-2]
    return (
        column_differences[:-2] + 2 * column_differences[1:-1] + column_differences[2:],
        row_differences[:, :-2] + 2 * row_differences[:, 1:-1] + row_differences[:, 2:],
    )


def parse_call_counts(report):
    """Maps each function in an OPENCV_FTDSP_VERBOSE report to its (handled, declined) counts."""
    lines = re.findall(r"^ftdsp: (\w+): (\d+) handled, (\d+) declined$", report, re.MULTILINE)
    return {name: (int(handled), int(declined)) for name, handled, declined in lines}
