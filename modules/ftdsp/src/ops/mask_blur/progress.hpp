// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_PROGRESS_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_PROGRESS_HPP

#include "opencv2/ftdsp/blur.hpp"

namespace cv::ftdsp::mask_blur {

//! Returns a callback that reports its [0, 1] as [start, end] of `progress`, which must outlive it.
inline BlurProgress mapProgress(const BlurProgress& progress, double start, double end)
{
    if (!progress)
        return nullptr;
    return [&progress, start, end](double fraction) { return progress(start + (end - start) * fraction); };
}

/** Calls a progress callback often enough to cancel promptly, and seldom enough to cost nothing.

Work is counted in pixel updates: one sweep of one pixel is 1. */
class ProgressReporter
{
public:
    //! `workPerReport` is what the target does in about 50 ms. `callback` may be empty.
    ProgressReporter(const BlurProgress& callback, double workPerReport)
        : callback_(callback), workPerReport_(workPerReport)
    {}

    //! Returns how much work may be done between two calls of advance().
    double getMaxBatchWork() const { return callback_ ? workPerReport_ : INFINITY; }

    //! The fraction is 0 until this is called.
    void setRemainingWork(double work) { fractionPerWork_ = 1 / work; }

    //! Returns whether advance(work) would call the callback.
    bool isReportDue(double work) const
    {
        constexpr double kMaxUnreportedFraction = 1. / 32;
        work += unreportedWork_;
        return callback_ && (work >= workPerReport_ || work * fractionPerWork_ >= kMaxUnreportedFraction);
    }

    //! Records finished work. Returns false if the call is canceled.
    bool advance(double work)
    {
        const bool isDue = isReportDue(work);
        unreportedWork_ = isDue ? 0 : unreportedWork_ + work;
        fraction_ += work * fractionPerWork_;
        return !isDue || callback_(std::min(fraction_, kMaxFraction));
    }

private:
    static constexpr double kMaxFraction = 0.999; //!< 1 is reported once the destination is written

    const BlurProgress& callback_;
    const double workPerReport_;
    double fractionPerWork_ = 0, fraction_ = 0, unreportedWork_ = 0;
};

} // namespace cv::ftdsp::mask_blur

#endif
