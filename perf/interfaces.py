"""Times calls through each Python interface against the same calls from C++, and prints a Markdown table.

It needs the ftdsp package and a cv2. If that cv2 was built with the module, cv2.ftdsp is timed too.
doc/python.md gives the commands.
"""

import argparse
import ctypes
import statistics
import timeit
from collections.abc import Callable
from typing import Any, NamedTuple

import cv2
import numpy as np
import numpy.typing as npt

import ftdsp

Pixels = npt.NDArray[np.uint8]
Timer = Callable[[int], float]  # the seconds that a number of calls takes


class Case(NamedTuple):
    name: str  # as in cpp_timer.cpp
    cv2_statement: str
    package_statement: str


CASES = [
    Case("Sobel", "cv2.Sobel(image, 3, 1, 0)", "ftdsp.sobel(image, 1, 0, dtype=np.int16)"),
    Case("Laplacian", "cv2.Laplacian(image, 3, ksize=3)", "ftdsp.laplacian(image, ksize=3, dtype=np.int16)"),
    Case("Canny", "cv2.Canny(image, 50, 150)", "ftdsp.canny(image, 50, 150)"),
    Case("cornerHarris", "cv2.cornerHarris(image, 3, 3, 0.04)", "ftdsp.corner_harris(image)"),
    Case("sobelEdges", "cv2.ftdsp.sobelEdges(image, 100)", "ftdsp.sobel_edges(image, 100)"),
    Case(
        "maskAwareBlur",
        "cv2.ftdsp.maskAwareBlur(image, None, 10)",
        "ftdsp.mask_aware_blur(image, iterations=10)",
    ),
]
COLUMNS = ["C++", "ftdsp", "patched cv2", "cv2"]
ROUND_COUNT = 21
SAMPLE_SECONDS = 0.002
EVICTION_BYTES = 64 << 20


def make_timers(case: Case, image: Pixels, library: ctypes.CDLL) -> dict[str, Timer]:
    def time_cpp(call_count: int) -> float:
        return float(library.timeCalls(case.name.encode(), image.ctypes, *image.shape, call_count))

    def make_timer(statement: str, setup: Callable[[], None] = ftdsp.unpatch_cv2) -> Timer:
        names: dict[str, Any] = {"cv2": cv2, "ftdsp": ftdsp, "np": np, "image": image}
        return timeit.Timer(statement, setup, globals=names).timeit

    timers: dict[str, Timer] = {"C++": time_cpp, "ftdsp": make_timer(case.package_statement)}
    is_dropin = hasattr(cv2, case.name)
    if is_dropin:
        timers["patched cv2"] = make_timer(case.cv2_statement, ftdsp.patch_cv2)
    if is_dropin or hasattr(cv2, "ftdsp"):
        timers["cv2"] = make_timer(case.cv2_statement)
    return timers


def measure_medians(timers: dict[str, Timer], is_cold: bool) -> dict[str, float]:
    """Return each timer's median seconds per call, from interleaved rounds."""
    call_counts = {
        name: max(1, int(SAMPLE_SECONDS / min(timer(1), timer(1)))) for name, timer in timers.items()
    }
    samples: dict[str, list[float]] = {name: [] for name in timers}
    other_data = np.zeros(EVICTION_BYTES if is_cold else 0, np.uint8)
    for _ in range(ROUND_COUNT):
        for name, timer in timers.items():
            call_count = 1 if is_cold else call_counts[name]
            timer(1)  # so that no interface pays for the heap state that the previous one left
            other_data += 1
            samples[name].append(timer(call_count) / call_count)
    return {name: statistics.median(times) for name, times in samples.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cpp_timer", help="the path of libftdsp_cpp_timer.so")
    parser.add_argument("photograph", help="an image file, which is resized to each size")
    parser.add_argument("--sizes", nargs="+", default=["1x1", "64x64", "640x480", "1920x1080", "4001x2999"])
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--cold", action="store_true", help="evict the caches before each call")
    arguments = parser.parse_args()

    library = ctypes.CDLL(arguments.cpp_timer)
    library.timeCalls.restype = ctypes.c_double
    for set_thread_count in library.setThreadCount, ftdsp.set_num_threads, cv2.setNumThreads:
        set_thread_count(arguments.threads)
    photograph = cv2.imdecode(np.fromfile(arguments.photograph, np.uint8), cv2.IMREAD_GRAYSCALE)

    print(f"cv2 {cv2.__version__}; IPP: {cv2.ipp.useIPP()}; cv2.ftdsp: {hasattr(cv2, 'ftdsp')}")
    print("Microseconds per call:\n")
    print(f"| Call | Size | {' | '.join(COLUMNS)} |\n|---|---|{'---|' * len(COLUMNS)}")
    for case in CASES:
        for size in arguments.sizes:
            image = cv2.resize(photograph, [int(length) for length in size.split("x")])
            medians = measure_medians(make_timers(case, image, library), arguments.cold)
            cells = [f"{1e6 * medians[name]:.2f}" if name in medians else "" for name in COLUMNS]
            print(f"| {case.name} | {size} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
