// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_PIPELINE_PREVIEW_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_PIPELINE_PREVIEW_HPP

#include "../io/staged_file.hpp"
#include "window.hpp"
#include "window_plan.hpp"

#include <array>

namespace command {

//! Hillshades of a band before and after an operation, side by side, each at most 1024 pixels wide and high.
class Preview
{
public:
    explicit Preview(cv::Size rasterSize);

    //! Samples the full-resolution gradients in `area.inner`. The matrices cover `area.outer`.
    void addWindow(const WindowArea& area, const cv::Mat& before, const cv::Mat& after, const cv::Mat& valid);

    void write(StagedFile& file) const;

private:
    int step_;
    std::array<cv::Mat_<cv::Vec2d>, 2> gradients_; //!< NaN at no-data
};

} // namespace command

#endif
