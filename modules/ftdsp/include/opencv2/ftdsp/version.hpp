// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_VERSION_HPP
#define OPENCV_FTDSP_VERSION_HPP

#include "opencv2/core.hpp"

// The build reads the project's version from these three lines.
#define CV_FTDSP_VERSION_MAJOR 0
#define CV_FTDSP_VERSION_MINOR 2
#define CV_FTDSP_VERSION_REVISION 0

//! The version of these headers, as a string literal of the form "major.minor.revision".
#define CV_FTDSP_VERSION                                                                                     \
    CVAUX_STR(CV_FTDSP_VERSION_MAJOR)                                                                        \
    "." CVAUX_STR(CV_FTDSP_VERSION_MINOR) "." CVAUX_STR(CV_FTDSP_VERSION_REVISION)

namespace cv {
namespace ftdsp {

/** @brief Returns the `CV_FTDSP_VERSION` that the library was built with.
@ingroup ftdsp_target
*/
CV_EXPORTS_W String getModuleVersion();

} // namespace ftdsp
} // namespace cv

#endif
