// SPDX-License-Identifier: Apache-2.0

#include "arguments.hpp"
#include "bindings.hpp"
#include "images.hpp"

#include "opencv2/core/utility.hpp"
#include "opencv2/ftdsp/target.hpp"
#include "opencv2/ftdsp/version.hpp"

namespace cv::ftdsp::python {
namespace {

PyObject* getExceptionType(int errorCode)
{
    switch (errorCode)
    {
    case Error::StsNoMem: return PyExc_MemoryError;
    case Error::StsUnsupportedFormat: return PyExc_TypeError;
    case Error::StsBadArg:
    case Error::StsBadSize:
    case Error::StsOutOfRange:
    case Error::StsUnmatchedSizes: return PyExc_ValueError;
    default: return PyExc_RuntimeError;
    }
}

void translateException(const std::exception_ptr& exception, void* /*payload*/)
{
    try
    {
        std::rethrow_exception(exception);
    }
    catch (const Exception& error)
    {
        PyErr_SetString(getExceptionType(error.code), error.err.c_str());
    }
}

void setThreadCount(nb::handle count)
{
    const int threadCount = convertToInt(count, "count");
    setNumThreads(threadCount == 0 ? 1 : threadCount); // getNumThreads() does not report 0 with every backend
}

nb::tuple getCallCounts()
{
    const Stats stats = getStats();
    return nb::make_tuple(stats.handled, stats.declined);
}

} // namespace
} // namespace cv::ftdsp::python

NB_MODULE(_native, module)
{
    using namespace cv::ftdsp::python;
    importNumPy();
    nb::register_exception_translator(translateException);
    module.attr("VERSION") = CV_FTDSP_VERSION;
    defineFunction(module, "set_num_threads", setThreadCount);
    defineFunction(module, "get_num_threads", cv::getNumThreads);
    defineFunction(module, "get_call_counts", getCallCounts);
    defineFunction(module, "reset_stats", cv::ftdsp::resetStats);
    defineBlurFunctions(module);
    defineFilterFunctions(module);
    defineCv2DropIns(module);
}
