// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_IO_STRIP_DATASET_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_IO_STRIP_DATASET_HPP

#include "gdal_support.hpp"

#include <opencv2/core.hpp>

#include <functional>

namespace command {

//! Decodes `rows` into `samples`, interleaved by pixel and without padding. It may throw.
using StripDecoder = std::function<void(cv::Range rows, uchar* samples)>;

//! Presents a file that GDAL has no driver for as a read-only dataset, whose blocks are strips of
//! `stripHeight` rows.
GDALDatasetUniquePtr makeStripDataset(cv::Size size, const std::vector<SampleType>& bandTypes,
                                      int stripHeight, StripDecoder decoder);

} // namespace command

#endif
