// SPDX-License-Identifier: Apache-2.0

#include "../../precomp.hpp"
#include "hook.hpp"

#include "hal_replacement.hpp"

namespace cv::ftdsp::mask_blur {

BlurStatus runVendorHook(const BlurJob& job, const BlurProgress& progress)
{
    if (job.wrap) // the hook has no border parameter
        return BlurStatus::Declined;
    bool canceled = false;
    BlurProgress progressWrapper;
    if (progress)
        progressWrapper = [&](double fraction) { return !(canceled = !progress(fraction)); };

    const int status = cv_hal_maskAwareBlur(
        job.src.data, job.src.step[0], job.dst.data, job.dst.step[0], job.src.cols, job.src.rows,
        job.src.type(), job.mask.data, job.mask.step[0], job.mask.depth(), job.valid.data, job.valid.step[0],
        job.valid.depth(), job.iterations, job.gain, progressWrapper);
    if (status == CV_HAL_ERROR_NOT_IMPLEMENTED)
        return BlurStatus::Declined;
    if (status != CV_HAL_ERROR_OK)
        CV_Error_(Error::StsInternal, ("HAL implementation of maskAwareBlur returned %d", status));
    return canceled ? BlurStatus::Canceled : BlurStatus::Completed;
}

} // namespace cv::ftdsp::mask_blur
