"""Threads, counters, imports and documentation."""

import inspect
import multiprocessing
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import compute_reference_sobel, make_random_image, run_command

import ftdsp


@pytest.fixture(autouse=True)
def restore_thread_count():
    yield
    ftdsp.set_num_threads(-1)


def test_import_needs_neither_cv2_nor_dask():
    program = (
        "import ftdsp, sys; ftdsp.mask_aware_blur([[1.0]], sigma=1); print({'cv2', 'dask'} & {*sys.modules})"
    )
    assert run_command(sys.executable, "-c", program).stdout == "set()\n"


def test_public_functions_have_docstrings_and_annotations():
    for name in ftdsp.__all__:
        function = getattr(ftdsp, name)
        assert function.__doc__, name
        for parameter in inspect.signature(function).parameters.values():
            assert parameter.annotation is not parameter.empty, (name, parameter)


def test_stats():
    ftdsp.reset_stats()
    ftdsp.sobel_edges(make_random_image((4, 4), np.uint8), 1)
    with pytest.raises(ValueError):
        ftdsp.sobel(make_random_image((4, 4), np.uint8), 1, 0, ksize=4)
    assert ftdsp.get_stats() == ftdsp.Stats(handled=1, declined=1)


@pytest.mark.parametrize("count, expected_count", [(0, 1), (1, 1), (2, 2)])
def test_thread_count(count, expected_count):
    ftdsp.set_num_threads(count)
    assert ftdsp.get_num_threads() == expected_count


def test_gil_is_released():
    """With no time slicing, the main thread can set the event only if the blur releases the GIL."""
    has_started, has_main_run = threading.Event(), threading.Event()

    def stop_once_main_has_run(fraction):
        has_started.set()
        if has_main_run.is_set():
            raise InterruptedError

    image, previous_interval = make_random_image((300, 300), np.float32), sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        with ThreadPoolExecutor(1) as executor:
            future = executor.submit(
                ftdsp.mask_aware_blur,
                image,
                image / 1000,
                iterations=10_000_000,
                progress=stop_once_main_has_run,
            )
            has_started.wait()
            has_main_run.set()
            assert isinstance(future.exception(), InterruptedError)
    finally:
        sys.setswitchinterval(previous_interval)


def test_concurrent_calls():
    images = [make_random_image((200 + seed, 300), np.uint8, seed) for seed in range(32)]
    with ThreadPoolExecutor(4) as executor:
        for image, result in zip(images, executor.map(ftdsp.sobel_gradient, images)):
            np.testing.assert_array_equal(result, compute_reference_sobel(image))


def test_calls_leak_no_references():
    image, out = make_random_image((8, 8), np.float32), np.zeros((8, 8), np.float32)
    counts = sys.getrefcount(image), sys.getrefcount(out), sys.getrefcount(image.dtype)
    for _ in range(10):
        ftdsp.sobel(image, 1, 0, dtype=image.dtype, out=out)
        ftdsp.mask_aware_blur(image.T, image, sigma=1, out=out.T)
    assert (sys.getrefcount(image), sys.getrefcount(out), sys.getrefcount(image.dtype)) == counts


def compute_magnitude(image, thread_count):
    ftdsp.set_num_threads(thread_count)
    return ftdsp.sobel_magnitude(image, norm="l1")


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("child_thread_count", [1, 2, 3])
def test_fork_after_a_threaded_call(child_thread_count):
    image = make_random_image((1500, 1500), np.uint8)
    compute_magnitude(image, 2)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        result = pool.apply_async(compute_magnitude, (image, child_thread_count)).get(timeout=60)
    assert ftdsp.get_num_threads() == 2
    np.testing.assert_array_equal(result, np.abs(compute_reference_sobel(image)).sum(axis=0))
