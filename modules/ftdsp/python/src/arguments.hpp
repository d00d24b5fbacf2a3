// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_PYTHON_ARGUMENTS_HPP
#define OPENCV_FTDSP_PYTHON_ARGUMENTS_HPP

// The private functions take unconverted objects, so that an error names the public function's parameter.
// nanobind's own TypeError would print the private signature.

#include <nanobind/nanobind.h>

#include <utility>

namespace cv::ftdsp::python {

namespace nb = nanobind;

//! Raises a Python exception whose message is `format.format(*values)`.
template <class... Values>
[[noreturn]] void throwError(PyObject* exceptionType, const char* format, Values&&... values)
{
    PyErr_SetObject(exceptionType, nb::str(format).format(std::forward<Values>(values)...).ptr());
    throw nb::python_error();
}

inline int convertToInt(nb::handle object, const char* name)
{
    if (!PyIndex_Check(object.ptr()))
        throwError(PyExc_TypeError, "{} is {!r}; it must be an integer", name, object);
    const Py_ssize_t value = PyNumber_AsSsize_t(object.ptr(), nullptr); // saturates
    if (value == -1 && PyErr_Occurred())
        throw nb::python_error();
    if (!std::in_range<int>(value))
        throwError(PyExc_ValueError, "{} is {}, which is out of range", name, object);
    return static_cast<int>(value);
}

inline double convertToDouble(nb::handle object, const char* name)
{
    double value = 0;
    if (!nb::try_cast(object, value))
        throwError(PyExc_TypeError, "{} is {!r}; it must be a real number", name, object);
    return value;
}

//! Exports a function whose parameters are positional and accept None.
template <class Result, class... Parameters>
void defineFunction(nb::module_& module, const char* name, Result (*function)(Parameters...))
{
    module.def(name, function, (static_cast<void>(std::type_identity<Parameters>()), nb::arg().none())...);
}

//! Returns `function()`, which runs with the GIL released.
template <class Function>
auto callWithoutGil(const Function& function)
{
    const nb::gil_scoped_release release;
    return function();
}

} // namespace cv::ftdsp::python

#endif
