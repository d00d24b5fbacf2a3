// SPDX-License-Identifier: Apache-2.0

#include "images.hpp"

#include "arguments.hpp"

#define NPY_NO_DEPRECATED_API NPY_1_22_API_VERSION
#include <numpy/arrayobject.h>
#include <numpy/arrayscalars.h>

#include <algorithm>
#include <array>
#include <climits>
#include <utility>

namespace cv::ftdsp::python {
namespace {

//! OpenCV 5's CV_CN_MAX. OpenCV 4 allows more, but cv2 may be of either version.
constexpr npy_intp kMaxChannels = 128;

struct ElementType
{
    int typeNumber; //!< NumPy's
    int depth;      //!< OpenCV's
};

constexpr std::array<ElementType, 5> kElementTypes = {{{NPY_UINT8, CV_8U},
                                                       {NPY_UINT16, CV_16U},
                                                       {NPY_INT16, CV_16S},
                                                       {NPY_FLOAT32, CV_32F},
                                                       {NPY_FLOAT64, CV_64F}}};
constexpr const char* kElementTypeNames = "uint8, uint16, int16, float32 or float64";

//! Returns -1 for an unsupported type.
int findDepth(int typeNumber)
{
    const auto* match = std::ranges::find(kElementTypes, typeNumber, &ElementType::typeNumber);
    return match == kElementTypes.end() ? -1 : match->depth;
}

PyArrayObject* asArray(nb::handle object)
{
    return reinterpret_cast<PyArrayObject*>(object.ptr());
}

//! Takes ownership of what a C API function returned, or throws the error that it set.
nb::object stealOrThrow(PyObject* object)
{
    if (!object)
        throw nb::python_error();
    return nb::steal(object);
}

npy_intp getChannelCount(PyArrayObject* array)
{
    return PyArray_NDIM(array) == 3 ? PyArray_DIM(array, 2) : 1;
}

//! Returns the requirement on an image's shape that `array` violates, or null.
const char* findShapeViolation(PyArrayObject* array)
{
    if (PyArray_NDIM(array) != 2 && PyArray_NDIM(array) != 3)
        return "be (rows, columns) or (rows, columns, channels)";
    if (PyArray_DIM(array, 0) == 0 || PyArray_DIM(array, 1) == 0 || getChannelCount(array) == 0)
        return "have at least one element";
    if (getChannelCount(array) > kMaxChannels)
        return "have at most 128 channels, on the last axis";
    if (PyArray_DIM(array, 0) > INT_MAX || PyArray_DIM(array, 1) * getChannelCount(array) > INT_MAX)
        return "have fewer than 2^31 rows, and fewer than 2^31 elements in a row";
    return nullptr;
}

//! Whether the elements are native and aligned, each row is contiguous, and the rows ascend without overlap.
bool hasMatLayout(PyArrayObject* array)
{
    npy_intp denseStride = PyArray_ITEMSIZE(array);
    for (int axis = PyArray_NDIM(array) - 1; axis > 0; --axis)
    {
        if (PyArray_DIM(array, axis) > 1 && PyArray_STRIDE(array, axis) != denseStride)
            return false;
        denseStride *= PyArray_DIM(array, axis);
    }
    return PyArray_ISBEHAVED_RO(array) &&
           (PyArray_DIM(array, 0) == 1 || PyArray_STRIDE(array, 0) >= denseStride);
}

bool isViewable(PyArrayObject* array)
{
    return findDepth(PyArray_TYPE(array)) >= 0 && !findShapeViolation(array) && hasMatLayout(array);
}

Mat makeView(PyArrayObject* array, int depth)
{
    const int rowCount = static_cast<int>(PyArray_DIM(array, 0));
    return {rowCount, static_cast<int>(PyArray_DIM(array, 1)),
            CV_MAKETYPE(depth, static_cast<int>(getChannelCount(array))), PyArray_DATA(array),
            rowCount == 1 ? size_t{Mat::AUTO_STEP} : static_cast<size_t>(PyArray_STRIDE(array, 0))};
}

/** Backs a cv::Mat with an ndarray that owns its data, so the library decides each result's size and type.

If allocate() throws, Mat::create() falls back to OpenCV's default allocator. */
class ArrayAllocator final : public MatAllocator
{
public:
    explicit ArrayAllocator(bool keepChannelAxis) noexcept : keepChannelAxis_(keepChannelAxis) {}

    UMatData* allocate(int dimensionCount, const int* sizes, int type, void* /*data*/, size_t* steps,
                       AccessFlag /*flags*/, UMatUsageFlags /*usage*/) const override
    {
        const auto* element = std::ranges::find(kElementTypes, CV_MAT_DEPTH(type), &ElementType::depth);
        CV_Assert(dimensionCount == 2 && element != kElementTypes.end());
        const nb::gil_scoped_acquire gil;
        const std::array<npy_intp, 3> shape = {sizes[0], sizes[1], CV_MAT_CN(type)};
        nb::object array = stealOrThrow(
            PyArray_SimpleNew(keepChannelAxis_ || shape[2] > 1 ? 3 : 2, shape.data(), element->typeNumber));
        steps[1] = CV_ELEM_SIZE(type);
        steps[0] = steps[1] * sizes[1];
        auto* storage = new UMatData(this);
        storage->data = storage->origdata = static_cast<uchar*>(PyArray_DATA(asArray(array)));
        storage->size = steps[0] * sizes[0];
        storage->userdata = array.release().ptr();
        return storage;
    }

    bool allocate(UMatData* storage, AccessFlag /*flags*/, UMatUsageFlags /*usage*/) const override
    {
        return storage != nullptr;
    }

    void deallocate(UMatData* storage) const override
    {
        const nb::gil_scoped_acquire gil;
        Py_DECREF(static_cast<PyObject*>(storage->userdata));
        delete storage;
    }

private:
    bool keepChannelAxis_;
};

MatAllocator* getArrayAllocator(bool keepChannelAxis)
{
    static ArrayAllocator withAxis(true), withoutAxis(false);
    return keepChannelAxis ? &withAxis : &withoutAxis;
}

} // namespace

void importNumPy()
{
    if (_import_array() < 0)
        throw nb::python_error();
}

int convertToDepth(nb::handle dtype)
{
    PyArray_Descr* descriptor = nullptr;
    if (!PyArray_DescrConverter(dtype.ptr(), &descriptor))
        throw nb::python_error();
    const nb::object owner = nb::steal(reinterpret_cast<PyObject*>(descriptor));
    const int depth = findDepth(descriptor->type_num);
    if (depth < 0)
        throwError(PyExc_TypeError, "the result's dtype is {}; it must be {}", owner, kElementTypeNames);
    return depth;
}

bool isCv2Input(nb::handle object)
{
    PyArrayObject* array = asArray(object);
    return PyArray_CheckExact(object.ptr()) && PyArray_ISBEHAVED_RO(array) &&
           findDepth(PyArray_TYPE(array)) >= 0 && !findShapeViolation(array);
}

bool isCv2Output(nb::handle object)
{
    PyArrayObject* array = asArray(object);
    if (!PyArray_CheckExact(object.ptr()) || !PyArray_ISWRITEABLE(array) || !isViewable(array))
        return object.is_none();
    // Unlike hasMatLayout(), cv2 also checks the strides of the axes of length 1.
    return PyArray_STRIDE(array, PyArray_NDIM(array) - 1) == PyArray_ITEMSIZE(array) &&
           PyArray_STRIDE(array, 1) == PyArray_ITEMSIZE(array) * getChannelCount(array);
}

bool isNumPyInteger(nb::handle object)
{
    return PyArray_IsScalar(object.ptr(), Integer) && !PyArray_IsScalar(object.ptr(), Timedelta);
}

bool isNumPyFloat32(nb::handle object)
{
    return PyArray_IsScalar(object.ptr(), Float);
}

InputImage::InputImage(nb::handle object, const char* name)
{
    load(object, name, false);
}

InputImage::InputImage(nb::handle object, const char* name, const InputImage& src)
{
    if (object.is_none())
        return;
    load(object, name, true);
    if (mat_.channels() != 1 || mat_.rows != src.mat_.rows || mat_.cols != src.mat_.cols)
        throwError(PyExc_ValueError, "{} has shape {}; it must be ({}, {}), the image's rows and columns",
                   name, array_.attr("shape"), src.mat_.rows, src.mat_.cols);
}

void InputImage::load(nb::handle object, const char* name, bool allowBool)
{
    if (object.is_none())
        throwError(PyExc_TypeError, "{} is None; it must be an array", name);
    array_ = PyArray_Check(object.ptr()) ? nb::borrow(object) : stealOrThrow(PyArray_FROM_O(object.ptr()));
    const int typeNumber = PyArray_TYPE(asArray(array_));
    const int depth = allowBool && typeNumber == NPY_BOOL ? CV_8U : findDepth(typeNumber);
    if (depth < 0)
        throwError(PyExc_TypeError, "{} has dtype {}; it must be {}{}", name, array_.attr("dtype"),
                   allowBool ? "bool, " : "", kElementTypeNames);
    if (const char* requirement = findShapeViolation(asArray(array_)))
        throwError(PyExc_ValueError, "{} has shape {}; it must {}", name, array_.attr("shape"), requirement);
    if (!hasMatLayout(asArray(array_)))
        array_ = stealOrThrow(
            PyArray_FROM_OTF(array_.ptr(), typeNumber, NPY_ARRAY_IN_ARRAY | NPY_ARRAY_ENSUREARRAY));
    mat_ = makeView(asArray(array_), depth);
}

bool InputImage::hasChannelAxis() const
{
    return PyArray_NDIM(asArray(array_)) == 3;
}

bool InputImage::isBool() const
{
    return array_.is_valid() && PyArray_TYPE(asArray(array_)) == NPY_BOOL;
}

OutputImage::OutputImage(nb::handle out, bool keepChannelAxis)
    : out_(out), allocator_(getArrayAllocator(keepChannelAxis))
{
    if (!out.is_none())
    {
        if (!PyArray_Check(out.ptr()))
            throwError(PyExc_TypeError, "out is a {}; it must be a NumPy array", nb::inst_name(out));
        if (!PyArray_ISWRITEABLE(asArray(out)))
            throw nb::value_error("out is read-only");
        if (isViewable(asArray(out)))
            mat_ = makeView(asArray(out), findDepth(PyArray_TYPE(asArray(out))));
    }
    mat_.allocator = allocator_;
}

nb::object OutputImage::getArray()
{
    if (!mat_.u) // only a view of `out` has no reference count
        return nb::borrow(out_);
    if (mat_.u->currAllocator != allocator_) // the library assigned a cv::Mat of its own
    {
        const Mat pixels = std::exchange(mat_, Mat());
        mat_.allocator = allocator_;
        pixels.copyTo(mat_);
        if (mat_.u->currAllocator != allocator_)
            throw std::bad_alloc();
    }
    return nb::borrow(static_cast<PyObject*>(mat_.u->userdata));
}

void OutputImage::checkOut()
{
    if (out_.is_none())
        return;
    const nb::object array = getArray();
    if (PyArray_TYPE(asArray(array)) != PyArray_TYPE(asArray(out_)))
        throwError(PyExc_TypeError, "out has dtype {}; it must be {}", out_.attr("dtype"),
                   array.attr("dtype"));
    if (!PyArray_SAMESHAPE(asArray(array), asArray(out_)))
        throwError(PyExc_ValueError, "out has shape {}; it must be {}", out_.attr("shape"),
                   array.attr("shape"));
}

nb::object OutputImage::getResult()
{
    nb::object array = getArray();
    if (out_.is_none() || array.is(out_))
        return array;
    checkOut();
    if (PyArray_CopyInto(asArray(out_), asArray(array)) < 0)
        throw nb::python_error();
    return nb::borrow(out_);
}

} // namespace cv::ftdsp::python
