// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_PYTHON_BINDINGS_HPP
#define OPENCV_FTDSP_PYTHON_BINDINGS_HPP

// The parts of the extension module ftdsp._native. ftdsp/_native.pyi declares what they export.

#include <nanobind/nanobind.h>

namespace cv::ftdsp::python {

void defineBlurFunctions(nanobind::module_& module);
void defineFilterFunctions(nanobind::module_& module);
void defineCv2DropIns(nanobind::module_& module);

} // namespace cv::ftdsp::python

#endif
