// SPDX-License-Identifier: Apache-2.0

#include "workspace.hpp"

namespace command {

WindowPlan Workspace::planWindows(WindowReader& reader, WindowRequirements requirements,
                                  cv::Size outputBlockSize) const
{
    requirements.pixelByteCount += reader.getPixelByteCount();
    const cv::Size blockSize =
        outputBlockSize == cv::Size(1, 1) ? reader.getPlanes().getBlockSize() : outputBlockSize;
    const WindowPlan plan(reader.getHeader().size, blockSize, requirements, budget);
    if (stores)
        reader.getPlanes().prepareForWindows(plan.getWindowSize(), *stores);
    return plan;
}

void Workspace::scanWindows(WindowReader& reader, const WindowRequirements& requirements,
                            const std::function<void(const Window&, const WindowArea&)>& visit) const
{
    planWindows(reader, requirements)
        .forEachWindow(stores ? 0.1 : 1, [&](const WindowArea& area, const WindowProgress&) {
            visit(reader.read(area.outer), area);
        });
}

void RangeAccumulator::addValues(const cv::Mat& values, const cv::Mat& valid)
{
    if (!valid.empty() && cv::countNonZero(valid) == 0)
        return;
    double windowLow = 0, windowHigh = 0;
    cv::minMaxLoc(values, &windowLow, &windowHigh, nullptr, nullptr, valid);
    low = std::min(low, windowLow);
    high = std::max(high, windowHigh);
}

} // namespace command
