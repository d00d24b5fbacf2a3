// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_PRELOAD_MODULE_LOADER_HPP
#define OPENCV_FTDSP_PRELOAD_MODULE_LOADER_HPP

#include "loaded_libraries.hpp"

#include <atomic>

namespace cv::ftdsp::preload {

//! Indexes the replaced functions.
enum class DropIn : unsigned char
{
#define FTDSP_DROP_IN(name, ...) name,
#include "drop_ins.inc"
#undef FTDSP_DROP_IN
    count
};

//! A loaded OpenCV library that defines replaced functions.
struct OpenCvLibrary
{
    const char* path;
    bool isSupported; //!< whether the module was built for it
    long long loadDeadlineMilliseconds;
    std::atomic<bool> isLoadFinished{false};

    //! The functions of module_entries.cpp. They stay null unless the module is loaded for this library.
    std::atomic<void*> entries[static_cast<int>(DropIn::count)]{};
};

/** Keeps the library of `definition` loaded, and loads the module if it was built for that library.

It never blocks indefinitely on the dynamic loader's lock. After a timeout, `entries` are set later. */
const OpenCvLibrary& attachToLibrary(const SymbolDefinition& definition);

} // namespace cv::ftdsp::preload

#endif
