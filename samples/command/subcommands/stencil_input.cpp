// SPDX-License-Identifier: Apache-2.0

#include "stencil_input.hpp"

#include <opencv2/imgproc.hpp>

namespace command {

Window prepareStencilInput(const Window& source, int alphaIndex, cv::Size kernelSize)
{
    Window result;
    for (int band = 0; band < std::ssize(source.values); ++band)
    {
        if (band == alphaIndex)
            continue;
        cv::Mat values = source.values[band], valid;
        if (const cv::Mat usable = source.getUsable(band); !usable.empty())
        {
            values = cv::Mat(values.size(), values.type(), cv::Scalar(0));
            source.values[band].copyTo(values, usable);
            cv::erode(usable, valid, cv::Mat::ones(kernelSize, CV_8U));
        }
        result.addBand(values, valid);
    }
    return result;
}

} // namespace command
