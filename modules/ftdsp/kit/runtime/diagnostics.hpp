// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_KIT_DIAGNOSTICS_HPP
#define OPENCV_FTDSP_KIT_DIAGNOSTICS_HPP

#include <string>

namespace cv::ftdsp::kit {

//! Prints "file:line: severity: message" for the program's current statement, followed by its callers.
void printDiagnostic(const char* severity, std::string message);

//! Prints a warning, unless the current basic block has already had one of this kind.
void warnOnce(const char* kind, const std::string& message);

} // namespace cv::ftdsp::kit

#endif
