// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_PRELOAD_LOADED_LIBRARIES_HPP
#define OPENCV_FTDSP_PRELOAD_LOADED_LIBRARIES_HPP

namespace cv::ftdsp::preload {

//! The strings are valid while the library is loaded.
struct SymbolDefinition
{
    void* address;           //!< null if no library defines the symbol
    const char* libraryPath; //!< of the defining library
    const char* soname;      //!< of the defining library; empty if it has none
    bool isInCallerLibrary;
};

/** Finds the definition to which a call from `caller` would bind if this library did not define `symbol`.

It reads the libraries' symbol tables itself. dlsym and dladdr wait for the lock that dlopen holds while it
runs constructors, so they deadlock any thread that a constructor is waiting for. */
SymbolDefinition findOriginalDefinition(const char* symbol, const void* caller);

} // namespace cv::ftdsp::preload

#endif
