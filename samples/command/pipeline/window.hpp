// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_PIPELINE_WINDOW_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_PIPELINE_WINDOW_HPP

#include <opencv2/core.hpp>

namespace command {

//! The intersection of two validity masks, where an empty mask means that every pixel is valid.
inline cv::Mat intersectMasks(const cv::Mat& first, const cv::Mat& second)
{
    return first.empty() ? second : second.empty() ? first : cv::Mat(first & second);
}

/** The pixels of a rectangle, with one single-channel cv::Mat per band in each vector. The matrices of
`values` may be parts of one allocation, so a filter must pass cv::BORDER_ISOLATED. */
struct Window
{
    std::vector<cv::Mat> values;
    std::vector<cv::Mat> valid;     //!< 0 at no-data and 255 elsewhere; empty if the band has no no-data here
    std::vector<cv::Mat> maskBands; //!< as the file stores them; empty if the band has none
    std::vector<cv::Mat>
        exactValues; //!< the bits of 64-bit integers, which `values` rounds; otherwise no entries
    cv::Mat visible; //!< 0 where alpha is 0; empty if it is nowhere

    //! The pixels of a band that are neither no-data nor transparent. It is empty if all are.
    cv::Mat getUsable(size_t band) const { return intersectMasks(valid[band], visible); }

    void addBand(const cv::Mat& bandValues, const cv::Mat& bandValid)
    {
        values.push_back(bandValues);
        valid.push_back(bandValid);
        maskBands.emplace_back();
    }

    Window crop(cv::Rect area) const
    {
        Window result = *this;
        for (std::vector<cv::Mat>* planes :
             {&result.values, &result.valid, &result.maskBands, &result.exactValues})
            for (cv::Mat& plane : *planes)
                plane = plane.empty() ? plane : plane(area);
        result.visible = visible.empty() ? visible : visible(area);
        return result;
    }
};

//! `plane` itself if it has the depth already, and otherwise a converted copy.
inline cv::Mat convertDepth(const cv::Mat& plane, int depth)
{
    if (plane.depth() == depth)
        return plane;
    cv::Mat result;
    plane.convertTo(result, depth);
    return result;
}

//! CV_64F for CV_64F, and CV_32F, which holds the other working depths exactly, for the rest.
inline int getFloatDepth(int depth)
{
    return depth == CV_64F ? CV_64F : CV_32F;
}

} // namespace command

#endif
