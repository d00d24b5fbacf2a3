// SPDX-License-Identifier: Apache-2.0

// The rule for what an integer mask means, shared by the command and the Python package.

#include "../../precomp.hpp"

#include "opencv2/ftdsp/blur.hpp"

namespace cv::ftdsp {
namespace {

//! Returns the value that stands for a mask of 1.
double getFullScaleValue(int depth)
{
    switch (depth)
    {
    case CV_8U: return UCHAR_MAX;
    case CV_8S: return SCHAR_MAX;
    case CV_16U: return USHRT_MAX;
    case CV_16S: return SHRT_MAX;
    case CV_32S: return INT_MAX;
#if CV_VERSION_MAJOR >= 5
    case CV_32U: return UINT_MAX;
    case CV_64S: return static_cast<double>(INT64_MAX);
    case CV_64U: return static_cast<double>(UINT64_MAX);
#endif
    default: return 1;
    }
}

} // namespace

double getMaskScale(int depth, bool hasOnlyZeroAndOne)
{
    return hasOnlyZeroAndOne ? 1 : 1 / getFullScaleValue(depth);
}

void convertToSoftMask(InputArray mask, OutputArray dst)
{
    if (mask.channels() != 1)
        CV_Error_(Error::StsBadArg, ("mask has %d channels; it must have 1", mask.channels()));
    double minimum = 0, maximum = 0;
    if (!mask.empty() && getFullScaleValue(mask.depth()) > 1)
        minMaxIdx(mask, &minimum, &maximum);
    const double scale = getMaskScale(mask.depth(), minimum >= 0 && maximum <= 1);
    if (mask.isUMat())
        mask.getUMat().convertTo(dst, CV_32F, scale);
    else
        mask.getMat().convertTo(dst, CV_32F, scale);
}

} // namespace cv::ftdsp
