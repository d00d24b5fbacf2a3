// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_SUBCOMMANDS_SUBCOMMANDS_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_SUBCOMMANDS_SUBCOMMANDS_HPP

#include "../pipeline/operation.hpp"

namespace command {

Operation makeBlur(const Options& options, WindowReader& input, const Workspace& workspace);
Operation makeBlurMask(const Options& options, WindowReader& input, const Workspace& workspace);
Operation makeSobel(const Options& options, WindowReader& input, const Workspace& workspace);
Operation makeEdges(const Options& options, WindowReader& input, const Workspace& workspace);
Operation makeSlope(const Options& options, WindowReader& input, const Workspace& workspace);

void printInfo(const Options& options);

} // namespace command

#endif
