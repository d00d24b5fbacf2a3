// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_PIPELINE_WINDOW_PLAN_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_PIPELINE_WINDOW_PLAN_HPP

// Divides a raster into overlapping windows that fit a memory budget.

#include <opencv2/core.hpp>

#include <functional>

namespace command {

//! The shares of --memory.
struct MemoryBudget
{
    size_t totalByteCount;

    size_t getWindowByteCount() const { return totalByteCount / 8 * 5; }
    size_t getCacheByteCount() const { return std::clamp<size_t>(totalByteCount / 8, 1 << 20, 128 << 20); }

    //! For each of the input, the mask and the output.
    size_t getStoreByteCount() const { return totalByteCount / 12; }
};

enum class Wrapping : std::uint8_t
{
    None,
    ByHalo,     //!< the halo continues on the opposite side of the raster
    ByOperation //!< the same, but a window that spans the raster has no halo, because the operation wraps it
};

struct WindowRequirements
{
    int halo = 0;
    Wrapping wrapping = Wrapping::None;
    size_t pixelByteCount = 0;
};

struct WindowArea
{
    cv::Rect inner, outer; //!< in the raster's coordinates; `outer` includes the halo

    cv::Rect getCrop() const { return inner - outer.tl(); }
};

//! Receives the completed fraction of one window. It returns true, to serve as a cv::ftdsp::BlurProgress.
using WindowProgress = std::function<bool(double)>;

class WindowPlan
{
public:
    //! Windows consist of whole blocks if those fit. Throws, naming the budget needed, if no window fits.
    WindowPlan(cv::Size rasterSize, cv::Size blockSize, const WindowRequirements& requirements,
               MemoryBudget budget);

    //! Without the halo.
    cv::Size getWindowSize() const { return windowSize_; }

    //! Visits the windows in row-major order, as a stage that takes `progressShare` of the remaining progress
    //! bar.
    void forEachWindow(double progressShare,
                       const std::function<void(const WindowArea&, const WindowProgress&)>& visit) const;

private:
    int getOuterLength(int length, int rasterLength) const;
    int fitLength(double outerLength, int rasterLength, int blockLength) const;
    cv::Size chooseWindowSize(cv::Size blockSize, double maxArea) const;

    cv::Size rasterSize_, windowSize_;
    WindowRequirements requirements_;
};

} // namespace command

#endif
