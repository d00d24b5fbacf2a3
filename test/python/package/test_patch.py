"""patch_cv2(): patched calls against the original functions."""

import pickle
import random

import cv2
import numpy as np
import pytest
from array_layouts import LAYOUTS
from support import make_random_image

import ftdsp

# Each overload's parameters in order. Those after the first output are optional.
SIGNATURES = {
    "Sobel": "src ddepth dx dy dst ksize scale delta borderType",
    "Scharr": "src ddepth dx dy dst scale delta borderType",
    "Laplacian": "src ddepth dst ksize scale delta borderType",
    "spatialGradient": "src dx dy ksize borderType",
    "Canny": "image threshold1 threshold2 edges apertureSize L2gradient",
    "Canny.derivatives": "dx dy threshold1 threshold2 edges L2gradient",
    "cornerHarris": "src blockSize ksize k dst borderType",
    "cornerMinEigenVal": "src blockSize dst ksize borderType",
    "cornerEigenValsAndVecs": "src blockSize ksize dst borderType",
}
ORIGINALS = {name: getattr(cv2, name) for name in (*SIGNATURES, "setNumThreads") if "." not in name}

# For each parameter: the usual values, and values that are unusual or invalid.
SCALARS = {
    "ddepth": ([-1, cv2.CV_16S, cv2.CV_32F, cv2.CV_64F], [cv2.CV_8S, cv2.CV_16U, cv2.CV_32S, -2]),
    "dx": ([0, 1, 1], [2, -1, 9]),
    "dy": ([0, 0, 1], [2, -1]),
    "ksize": ([3, 3, 5], [1, 7, -1, 4, 33]),
    "apertureSize": ([3, 5, 7], [-1, 1, 4, 9]),
    "scale": ([1, 2.0, 0.25], [0, -1]),
    "delta": ([0, 128.0], [-3]),
    "borderType": ([cv2.BORDER_DEFAULT, cv2.BORDER_REPLICATE], [0, 2, cv2.BORDER_ISOLATED | 1, 7]),
    "threshold1": ([50, 200.5], [-1, 1e6]),
    "threshold2": ([100, 600.0], [0]),
    "L2gradient": ([False, True], [0, 2]),
    "blockSize": ([2, 3, 5], [1, 9]),
    "k": ([0.04], [0, -1]),
}
SCALAR_CONVERSIONS = [np.int32, np.int64, np.float32, np.float64, float, bool, str, lambda value: None]
IMAGE = make_random_image((30, 40), np.uint8)


@pytest.fixture(autouse=True)
def use_patched_cv2():
    cv2.ipp.setUseIPP(False)
    ftdsp.patch_cv2()
    ftdsp.reset_stats()
    yield
    cv2.setNumThreads(-1)
    ftdsp.unpatch_cv2()


def choose(generator, usual_values, unusual_values):
    return generator.choice(unusual_values if generator.random() < 0.1 else usual_values)


def make_call(overload, seed):
    """Return (args, kwargs, outputs). Equal seeds give equal values in separate arrays."""
    generator, parameters = random.Random(seed), SIGNATURES[overload].split()
    input_names = parameters[:2] if overload == "Canny.derivatives" else parameters[:1]
    output_names = {"dx", "dy"} if overload == "spatialGradient" else {"dst", "edges"}
    is_linear = overload in ("Sobel", "Scharr", "Laplacian")
    shape = choose(generator, [(23, 70), (64, 33)], [(1, 9), (9, 1), (2, 2)])
    shape += choose(generator, [(), (), (3,) if is_linear else ()], [(1,), (2,), (3,)])
    usual_dtypes = ["i2"] if len(input_names) == 2 else ["u1", "f4"] if "orner" in overload else ["u1"]
    # bool is left out, because cv2.Laplacian of OpenCV 5.0.0 overruns the heap on it.
    dtype = choose(
        generator, usual_dtypes + ["u2", "i2", "f4", "f8"] * is_linear, ["f8", "i1", "i4", "i8", "c8"]
    )
    # cv2 reads big-endian data as native, so such floats would be arbitrary bit patterns.
    layouts = [layout for name, layout in LAYOUTS.items() if name not in ("big_endian", "unaligned")]
    values = {}
    for index, name in enumerate(parameters):
        if name in input_names:
            values[name] = generator.choice(layouts)(
                make_random_image(shape, np.uint8, seed + index).astype(dtype)
            )
        elif name in output_names:
            output = np.full(
                choose(generator, [shape], [(3, 3)]), 7, generator.choice([dtype, "u1", "i2", "f4"])
            )
            values[name] = choose(generator, [None, output], [generator.choice(layouts)(output), "text"])
        else:
            value = choose(generator, *SCALARS[name])
            values[name] = generator.choice(SCALAR_CONVERSIONS)(value) if generator.random() < 0.03 else value
    required_count = min(index for index, name in enumerate(parameters) if name in output_names)
    positional_count = generator.randint(0, len(parameters))
    kwargs = {
        name: values[name]
        for index, name in enumerate(parameters)
        if index >= positional_count and (index < required_count or generator.random() < 0.6)
    }
    outputs = [values[name] for name in parameters if name in output_names]
    return [values[name] for name in parameters[:positional_count]], kwargs, outputs


def record_call(function, overload, seed):
    """Return (everything but the pixels, the arrays returned or passed as outputs)."""
    args, kwargs, outputs = make_call(overload, seed)
    try:
        result = function(*args, **kwargs)
    except (cv2.error, TypeError, OverflowError) as error:
        return (type(error), str(error)), []
    results = result if isinstance(result, tuple) else (result,)
    properties = [(type(r), r.shape, r.dtype, r.flags.owndata, r is o) for r, o in zip(results, outputs)]
    return properties, [*results, *(o for o in outputs if isinstance(o, np.ndarray))]


def get_tolerance(overload, seed):
    """The pixels are small integers and the scales are powers of two, so only corner responses are rounded.

    They are differences of terms as large as the covariance matrix's trace, or its square for Harris.
    """
    if not overload.startswith("corner"):
        return 0
    args, kwargs, _ = make_call(overload, seed)
    arguments = {"ksize": 3, **dict(zip(SIGNATURES[overload].split(), args)), **kwargs, "dst": None}
    arguments.pop("k", None)
    if arguments["ksize"] is None and overload == "cornerMinEigenVal":  # None selects the default
        arguments["ksize"] = 3
    trace = ORIGINALS["cornerEigenValsAndVecs"](**arguments)[..., :2].sum(axis=2, dtype=float).max()
    return 4e-6 * (trace**2 if overload == "cornerHarris" else trace)


@pytest.mark.parametrize("overload", SIGNATURES)
def test_patched_calls_match_the_original(overload):
    name, call_count = overload.partition(".")[0], 600
    for seed in range(call_count):
        properties, arrays = record_call(getattr(cv2, name), overload, seed)
        expected_properties, expected_arrays = record_call(ORIGINALS[name], overload, seed)
        assert properties == expected_properties, f"seed {seed}"
        tolerance = get_tolerance(overload, seed) if arrays else 0
        for array, expected in zip(arrays, expected_arrays):
            if name == "cornerEigenValsAndVecs" and array.shape[2:] == (
                6,
            ):  # eigenvectors are ill-conditioned
                array, expected = array[..., :2], expected[..., :2]
            np.testing.assert_allclose(
                array * 1.0, expected * 1.0, rtol=0, atol=tolerance, err_msg=f"seed {seed}"
            )
    assert ftdsp.get_stats().handled > call_count / 4


@pytest.mark.parametrize(
    "image",
    [cv2.UMat(IMAGE), IMAGE.astype(">u2"), IMAGE[0], np.ma.masked_less(IMAGE, 9), 5.0],
    ids=["umat", "big_endian", "one_dimension", "masked", "scalar"],
)
def test_other_objects_go_to_the_original(image):
    result, expected = (function(image, cv2.CV_64F, 1, 0) for function in (cv2.Sobel, ORIGINALS["Sobel"]))
    assert type(result) is type(expected) and ftdsp.get_stats().handled == 0
    np.testing.assert_array_equal(*(r.get() if isinstance(r, cv2.UMat) else r for r in (result, expected)))


def test_in_place():
    image = IMAGE.copy()
    assert cv2.Canny(image, 200, 600, image) is image and ftdsp.get_stats().handled == 1
    np.testing.assert_array_equal(image, ORIGINALS["Canny"](IMAGE, 200, 600))


@pytest.mark.parametrize("count, expected_count", [(0, 1), (1, 1), (2, 2)])
def test_thread_count_follows_cv2(count, expected_count):
    cv2.setNumThreads(count)
    assert ftdsp.get_num_threads() == expected_count


def test_wrappers_keep_their_documentation_and_pickle():
    assert cv2.Sobel.__doc__ == ORIGINALS["Sobel"].__doc__ and cv2.Sobel.__name__ == "Sobel"
    assert pickle.loads(pickle.dumps(cv2.Sobel)) is cv2.Sobel


def test_unpatch_restores_the_originals_after_two_patches():
    assert all(getattr(cv2, name) is not original for name, original in ORIGINALS.items())
    ftdsp.patch_cv2()
    ftdsp.unpatch_cv2()
    ftdsp.unpatch_cv2()
    assert all(getattr(cv2, name) is original for name, original in ORIGINALS.items())
