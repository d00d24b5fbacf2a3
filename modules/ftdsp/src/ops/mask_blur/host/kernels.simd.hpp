// SPDX-License-Identifier: Apache-2.0

#include "kernels.hpp"

#ifndef CV_CPU_OPTIMIZATION_DECLARATIONS_ONLY
#include "../../../dialect/host.hpp"

#include "../conversion_kernels.hpp"
#include "cell_setup.hpp"
#include "convolution_kernel.hpp"
#include "wavefront.hpp"
#endif

namespace cv::ftdsp::mask_blur {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

HostKernels<float> getKernelTable(const BlurJob& job, float);
HostKernels<double> getKernelTable(const BlurJob& job, double);

#ifndef CV_CPU_OPTIMIZATION_DECLARATIONS_ONLY
template <class Real>
HostKernels<Real> makeKernelTable(const BlurJob& job)
{
    return {.cellWidth = ft_vector<Real>::lanes,
            .conversions =
                makeConversionTable<ft_vector<Real, kRowAlignment>>(job.src.depth(), job.mask, job.valid),
            .classifyCells = classifyCells<Real>,
            .correctWeights = correctWeights<Real>,
            .measureRange = measureRange<Real>,
            .initializeRows = initializeRows<Real>,
            .runSweeps = runSweeps<Real>,
            .convolve = convolve<Real>};
}

HostKernels<float> getKernelTable(const BlurJob& job, float)
{
    return makeKernelTable<float>(job);
}

HostKernels<double> getKernelTable(const BlurJob& job, double)
{
    return makeKernelTable<double>(job);
}
#endif

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::ftdsp::mask_blur
