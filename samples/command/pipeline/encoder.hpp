// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_PIPELINE_ENCODER_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_PIPELINE_ENCODER_HPP

#include "output_plan.hpp"

namespace command {

//! The arguments of PageWriter::write().
struct EncodedWindow
{
    cv::Mat samples;
    std::vector<cv::Mat> maskBands;
};

/** Maps, rounds and clips `result` as `plan` says, and may modify it. `source` is the window that it was
computed from, if that has the same bands and units, and otherwise null. */
EncodedWindow encodeWindow(const OutputPlan& plan, const Window& result, const Window* source);

//! The memory that encodeWindow() needs for each pixel.
size_t getEncoderPixelByteCount(const OutputPlan& plan);

} // namespace command

#endif
