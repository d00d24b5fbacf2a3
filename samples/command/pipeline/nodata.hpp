// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_PIPELINE_NODATA_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_PIPELINE_NODATA_HPP

// Which values are no-data.

#include "../io/sample_type.hpp"

#include <opencv2/core.hpp>

#include <optional>

namespace command {

//! How far from `nodata` GDAL still takes a value of `type` for it: two float epsilons of their sum, or 0 for
//! integers.
double getNodataTolerance(SampleType type, double nodata);

/** Returns 0 where `values` has `nodata` or a value that is always no-data, and 255 elsewhere. It returns an
empty matrix if there is no such pixel. Always no-data are NaN, infinity, +-FLT_MAX, +-DBL_MAX, and -32768 in
Int16. `exactValues` is empty unless `type` is a 64-bit integer. */
cv::Mat findValidPixels(const cv::Mat& values, const cv::Mat& exactValues, SampleType type,
                        std::optional<Sample> nodata);

//! Returns 255 where `values` has `nodata`, and 0 elsewhere.
cv::Mat findNodataPixels(const cv::Mat& values, const cv::Mat& exactValues, SampleType type, Sample nodata);

//! Whether a band of `type` can hold no-data without declaring it.
bool hasImplicitNodata(SampleType type);

} // namespace command

#endif
