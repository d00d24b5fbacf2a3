// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_SUBCOMMANDS_STENCIL_INPUT_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_SUBCOMMANDS_STENCIL_INPUT_HPP

#include "../pipeline/window.hpp"

namespace command {

/** The value bands of `source`, ready for a kernel of `kernelSize`. Unusable pixels are 0, so that they
cannot overflow a sum. `valid` marks the pixels at which the kernel touches none. */
Window prepareStencilInput(const Window& source, int alphaIndex, cv::Size kernelSize);

} // namespace command

#endif
