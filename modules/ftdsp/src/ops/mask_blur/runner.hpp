// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_RUNNER_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_RUNNER_HPP

#include "../../m7002/chip.hpp"
#include "job.hpp"

#include "opencv2/ftdsp/blur.hpp"
#include "opencv2/ftdsp/target.hpp"

#include <optional>

namespace cv::ftdsp::mask_blur {

//! Runs the blurs of one user call, each on the driver that suits it, and counts them as one call.
class BlurRunner
{
public:
    /** Blurs arrays that are already checked, and may overlap in any way.
    Returns false if canceled, and has then neither written nor reallocated `dst`. */
    bool run(InputArray src, InputArray mask, OutputArray dst, InputArray valid,
             const BlurParameters& parameters, const BlurProgress& progress);

    void countCall(const char* functionName) const;

private:
    BlurStatus runOnCpu(InputArray src, InputArray mask, OutputArray dst, InputArray valid,
                        const BlurParameters& parameters, const BlurProgress& progress);

    //! `isDstScratch` says that the destination may be written by a call that is then canceled.
    BlurStatus runJob(const BlurJob& job, bool isDstScratch, const BlurProgress& progress);
    BlurStatus runTransposed(const BlurJob& job, const BlurProgress& progress);

    bool runWideRange(InputArray src, InputArray mask, OutputArray dst, InputArray valid,
                      const BlurParameters& parameters, const BlurProgress& progress);

    const Target target_ = getTarget();
    std::optional<ftdsp::m7002::Chip> chip_;
    bool usedOpenCL_ = false, usedVendorHook_ = false;
};

} // namespace cv::ftdsp::mask_blur

#endif
