// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_PERF_PAPER_TIMELINE_HPP
#define OPENCV_FTDSP_PERF_PAPER_TIMELINE_HPP

#include "m7002/chip.hpp"

namespace cv::ftdsp::paper {

struct NamedTimeline
{
    std::string name;
    std::vector<m7002::Activity> activities;
};

//! Draws each run's computation and DMA as an SVG file. Each run is scaled to the full width.
void drawTimelines(const std::vector<NamedTimeline>& runs, const std::string& path);

} // namespace cv::ftdsp::paper

#endif
