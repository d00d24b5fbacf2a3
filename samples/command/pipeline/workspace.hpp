// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_PIPELINE_WORKSPACE_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_PIPELINE_WORKSPACE_HPP

#include "window_plan.hpp"
#include "window_reader.hpp"

namespace command {

//! The memory budget and the temporary storage that every pass over a raster shares.
struct Workspace
{
    MemoryBudget budget;
    const PixelStoreFactory* stores = nullptr; //!< null if there is no output to put temporary files beside

    /** Plans windows over `reader`, and prepares it for them. `requirements` leaves out the reader's own
    memory. The windows follow `outputBlockSize`, or the reader's blocks if that is one pixel. */
    WindowPlan planWindows(WindowReader& reader, WindowRequirements requirements,
                           cv::Size outputBlockSize = {1, 1}) const;

    //! Visits every window of `reader`, with its halo, as a short stage of the progress bar.
    void scanWindows(WindowReader& reader, const WindowRequirements& requirements,
                     const std::function<void(const Window&, const WindowArea&)>& visit) const;
};

//! The lowest and highest of the values that it is given.
struct RangeAccumulator
{
    double low = INFINITY, high = -INFINITY;

    //! An empty `valid` selects every pixel.
    void addValues(const cv::Mat& values, const cv::Mat& valid);
    bool isEmpty() const { return low > high; }
};

} // namespace command

#endif
