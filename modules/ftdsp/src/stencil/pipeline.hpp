// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_STENCIL_PIPELINE_HPP
#define OPENCV_FTDSP_STENCIL_PIPELINE_HPP

// The interface between an operation and the drivers. doc/contributing.md has a diagram.

#include "band.hpp"
#include "images.hpp"

#include "opencv2/ftdsp/target.hpp"

#include <new>
#include <span>

namespace cv::ftdsp {

//! A kernel with its parameters. It reads the planes that the previous stage wrote.
struct Stage
{
    template <class Parameters>
    void assign(const Kernel& stageKernel, int planeCount, const Parameters& stageParameters)
    {
        static_assert(sizeof(Parameters) <= sizeof(parameters) &&
                      std::is_trivially_destructible_v<Parameters>);
        kernel = stageKernel;
        dstPlaneCount = planeCount;
        new (parameters) Parameters(stageParameters);
    }

    union
    {
        Kernel kernel; //!< a union member, so that unused stages cost nothing to construct
    };
    int dstPlaneCount;
    alignas(double) std::byte parameters[112];

    Stage() {} // NOLINT(modernize-use-equals-default)
};

//! The part of a stage's input that is computed or read; the rest is extrapolated with `border`.
struct Domain
{
    RoiAxis x, y;
    int border;
    Radius halo; //!< how far beyond a rectangle of the final output this input is needed
};

struct NoParameters
{};

/** The stages that turn the sources into the destinations. Their intermediate planes exist in scratch memory
only.

The first stage reads one plane per source, and the last stage writes one per destination. If it writes more,
the driver interleaves them as the channels of the one destination. */
class Pipeline
{
public:
    static constexpr int kMaxStageCount = 10;

    Pipeline(const StencilImages& images, Target resolvedTarget)
        : target(resolvedTarget), srcDepth_(images.srcDepth), srcPlaneCount_(images.getSourceCount()),
          channels_(images.channels)
    {}

    //! Makes the first stage read one plane per channel of each source, in place of interleaved channels.
    void splitChannels() { srcPlaneCount_ *= std::exchange(channels_, 1); }

    //! Later stages extrapolate their input beyond the ROI with `border`, whatever the source's parent holds.
    void isolateLaterStages(int border)
    {
        firstIsolatedIndex_ = endIndex_;
        isolatedBorder_ = border;
    }

    template <class Parameters = NoParameters>
    Stage& append(const Kernel& kernel, int dstPlaneCount, const Parameters& parameters = {})
    {
        CV_Assert(endIndex_ < kMaxStageCount);
        stages_[endIndex_].assign(kernel, dstPlaneCount, parameters);
        return stages_[endIndex_++];
    }

    //! For a driver, which may do it once. The stage must keep the depth and the number of source planes.
    template <class Parameters>
    void prepend(const Kernel& kernel, const Parameters& parameters)
    {
        CV_Assert(beginIndex_ > 0);
        stages_[--beginIndex_].assign(kernel, srcPlaneCount_, parameters);
    }

    std::span<const Stage> getStages() const { return {stages_ + beginIndex_, stages_ + endIndex_}; }
    int getChannels() const { return channels_; }
    int getSourcePlaneCount() const { return srcPlaneCount_; }

    //! The depth and the number of the planes that the next stage would read.
    int getDepth() const { return isEmpty() ? srcDepth_ : stages_[endIndex_ - 1].kernel.dstDepth; }
    int getPlaneCount() const { return isEmpty() ? srcPlaneCount_ : stages_[endIndex_ - 1].dstPlaneCount; }

    //! Returns the domain of a stage's input. The index after the last stage gives that of the destinations.
    Domain getDomain(int stageIndex, const StencilImages& images) const
    {
        const int index = beginIndex_ + stageIndex;
        Radius halo, margin;
        for (int i = index; i < endIndex_; ++i)
        {
            halo = {halo.x + stages_[i].kernel.radius.x, halo.y + stages_[i].kernel.radius.y};
            if (i < firstIsolatedIndex_)
                margin = halo;
        }
        return {.x = images.x.clampMargins(margin.x),
                .y = images.y.clampMargins(margin.y),
                .border = index < firstIsolatedIndex_ ? images.border : isolatedBorder_,
                .halo = halo};
    }

    const Target target; //!< TARGET_HOST or TARGET_M7002; the kernels must be that target's

private:
    bool isEmpty() const { return beginIndex_ == endIndex_; }

    int srcDepth_, srcPlaneCount_, channels_;
    int beginIndex_ = 1, endIndex_ = 1;
    int firstIsolatedIndex_ = INT_MAX, isolatedBorder_ = BORDER_CONSTANT;
    Stage stages_[kMaxStageCount];
};

//! The bytes that `count` elements occupy.
inline size_t getRowBytes(int depth, size_t count)
{
    return depth == kBitDepth ? (count + CHAR_BIT - 1) / CHAR_BIT : count * CV_ELEM_SIZE1(depth);
}

} // namespace cv::ftdsp

#endif
