// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_PYTHON_IMAGES_HPP
#define OPENCV_FTDSP_PYTHON_IMAGES_HPP

// NumPy arrays as cv::Mat. Everything here requires the GIL, except the use of a cv::Mat that it returned.

#include <nanobind/nanobind.h>

#include "opencv2/core.hpp"

namespace cv::ftdsp::python {

namespace nb = nanobind;

//! Loads NumPy's C API. Call it once, before anything else in this file.
void importNumPy();

//! Returns the depth for a `dtype` argument. Throws TypeError if the module has no such depth.
int convertToDepth(nb::handle dtype);

//! Whether `object` is a plain ndarray that cv2 would read as the same cv::Mat as InputImage does.
bool isCv2Input(nb::handle object);

//! Whether `object` is None, or a plain ndarray that cv2 would write as the same cv::Mat as OutputImage does.
bool isCv2Output(nb::handle object);

bool isNumPyInteger(nb::handle object);
bool isNumPyFloat32(nb::handle object);

//! An array of shape (rows, columns) or (rows, columns, channels). It is copied only if cv::Mat cannot view
//! it.
class InputImage
{
public:
    InputImage(nb::handle object, const char* name);

    //! A one-channel image of the size of `src`. It may be bool, which is viewed as CV_8U, or None (empty).
    InputImage(nb::handle object, const char* name, const InputImage& src);

    const Mat& getMat() const { return mat_; }
    bool hasChannelAxis() const;
    bool isBool() const;

private:
    void load(nb::handle object, const char* name, bool allowBool);

    nb::object array_;
    Mat mat_;
};

//! A destination. Its cv::Mat views `out` if it can, and otherwise Mat::create() allocates a NumPy array.
class OutputImage
{
public:
    //! @param out None or a writable ndarray.
    //! @param keepChannelAxis Whether a new array with one channel has the shape (rows, columns, 1).
    OutputImage(nb::handle out, bool keepChannelAxis);

    Mat& getMat() { return mat_; }

    //! Returns the array that holds the pixels: `out`, or a new one if `out` did not fit. cv2 does the same.
    nb::object getArray();

    //! Throws unless `out` is None or has the shape and dtype that the cv::Mat was created with.
    void checkOut();

    //! Returns `out` with the pixels in it, or the new array if `out` is None. Throws as checkOut() does.
    nb::object getResult();

private:
    nb::handle out_;
    MatAllocator* allocator_;
    Mat mat_;
};

} // namespace cv::ftdsp::python

#endif
