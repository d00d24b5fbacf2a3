"""Bad input, failed writes and signals give one line, and leave every file as it was."""

import os
import pty
import resource
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from rasters import (
    FTDSP,
    SHAPE,
    assert_close,
    assert_command_fails,
    read_directory,
    read_raster,
    run_ftdsp,
    write_raster,
)
from support import compute_reference_blur, make_random_image

FORMATS = [
    (".png", np.uint8),
    (".jpg", np.uint8),
    (".tif", np.uint16),
    (".pfm", np.float32),
    (".exr", np.float32),
    (".r16", np.uint16),
    (".asc", np.int32),
]


@pytest.mark.parametrize("suffix, dtype", FORMATS)
@pytest.mark.parametrize("kept_fraction", [0, 0.1, 0.99])
def test_truncated_file_is_rejected(suffix, dtype, kept_fraction):
    file = Path("in" + suffix)
    write_raster(file, make_random_image((90, 90), dtype))
    file.write_bytes(file.read_bytes()[: int(kept_fraction * file.stat().st_size)])
    assert_command_fails(f"blur {file} out.tif --sigma 1", str(file))


@pytest.mark.parametrize(
    "arguments, words",
    [
        ("blur missing.png out.png --sigma 1", ["missing.png", "No such file"]),
        ("blur missing.r16 out.png --sigma 1", ["missing.r16", "No such file"]),
        ("blur in.png missing/out.png --sigma 1", ["missing/out.png", "No such file"]),
        ("blur in.png out.gif --sigma 1", ["out.gif", ".png"]),
        ("blur in.r16 out.png --sigma 1", ["in.r16", "--size"]),
        ("blur in.r16 out.png --sigma 1 --size 5x5", ["in.r16", "5x5"]),
        ("blur complex.tif out.tif --sigma 1", ["complex.tif", "CFloat32"]),
        ("blur in.png out.png --sigma 1 --mask small.png", ["small.png", "24x24"]),
        ("blur in.png out.png --sigma 1 --mask color.png", ["color.png", "gray"]),
        ("blur in.png out.png --sigma 1 --nodata -9999", ["in.png", "--nodata"]),
        ("blur in.png out.png --sigma 1 --band 2", ["in.png", "--band"]),
        ("blur in.png out.png --sigma 1 --no-bleed", ["--mask"]),
        ("blur in.png out.png --sigma 1 --iterations 1", ["--sigma"]),
        ("blur in.png out.png --sigma 1 --map-units", ["in.png", "--cell-size"]),
        ("blur in.png out.png --sigma 1 --preview in.png", ["--preview"]),
        ("blur in.png out.png --sigma 1 --depth 32f", ["out.png", "--depth"]),
        ("blur in.png out.png", ["--sigma"]),
        ("blur in.png in.png --sigma -1", ["--sigma"]),
        ("blur in.png in.png --sigma 3000", ["--sigma", "2581"]),
        ("blur in.png in.png --sigma ''", ["--sigma"]),
        ("blur in.png in.png --sigma 1,5", ["--sigma", "1,5"]),
        ("blur in.png in.png --sigma nan", ["--sigma"]),
        ("blur in.png in.png --iterations 010", ["--iterations", "octal"]),
        ("blur in.png in.png --iterations 0x10", ["--iterations"]),
        ("blur in.png in.png --iterations 1.000", ["--iterations"]),
        ("blur in.png in.png --sigma 1 --nodata ''", ["--nodata"]),
        ("blur in.png in.png --sigma 1 --mask ''", ["--mask"]),
        ("blur in.png in.png --sigma 1 --memory 512", ["--memory", "unit"]),
        ("blur in.png in.png --sigma 1 --range 5:5", ["--range"]),
        ("info in.r16 --size 04x3", ["--size", "octal"]),
        ("sobel in.png out.png", ["out.png", ".tif"]),
        ("sobel in.png out.tif --ksize 4", ["--ksize"]),
        ("sobel in.png out.tif --dx 3", ["--dx"]),
        ("edges in.png out.tif --ksize 1", ["--ksize"]),
        ("slope in.png out.tif --cell-size 0", ["--cell-size"]),
        ("info --target gpu", ["m7002"]),
    ],
)
def test_bad_arguments(arguments, words):
    for name, shape in [
        ("in.png", SHAPE),
        ("small.png", (3, 3)),
        ("color.png", (3, *SHAPE)),
        ("in.r16", (3, 4)),
    ]:
        write_raster(name, make_random_image(shape, np.uint16))
    write_raster("complex.tif", np.ones(SHAPE, np.complex64))
    assert_command_fails(arguments, *words)


@pytest.mark.parametrize("suffix, dtype", FORMATS)
def test_short_write_leaves_the_old_file(suffix, dtype):
    name = "in" + suffix
    write_raster(name, make_random_image((100, 100), dtype))
    run_ftdsp(f"blur {name} complete{suffix} --iterations 1")
    byte_count = Path("complete" + suffix).stat().st_size
    for limit in 100, byte_count // 2, byte_count - 1:
        assert_command_fails(
            f"blur {name} {name} --iterations 1",
            name,
            "too large",
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        )


def test_links_and_permissions_are_kept():
    pixels = write_raster("real.png", make_random_image(SHAPE, np.uint8))
    os.chmod("real.png", 0o640)
    os.symlink("real.png", "link.png")
    run_ftdsp("blur link.png link.png --iterations 2")
    assert_close(read_raster("real.png"), compute_reference_blur(pixels, 1, 2))
    assert os.stat("real.png").st_mode & 0o777 == 0o640


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
def test_terminal_shows_progress_and_a_signal_ends_the_process(signal_number):
    write_raster("in.r32", make_random_image((2000, 2000), np.float32))
    write_raster("mask.r16", make_random_image((2000, 2000), np.uint16))
    files = read_directory()
    terminal_fd, child_fd = pty.openpty()
    process = subprocess.Popen(
        [FTDSP, "blur", "in.r32", "in.r32", "--iterations", "10000000", "--mask", "mask.r16"],
        stderr=child_fd,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(child_fd)
    output = b""
    while b"%" not in output:
        output += os.read(terminal_fd, 200)
    process.send_signal(signal_number)
    assert process.wait() == -signal_number
    os.close(terminal_fd)
    assert read_directory() == files
