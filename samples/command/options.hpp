// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_OPTIONS_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_OPTIONS_HPP

// What the command line asks for. doc/command.md describes each option.

#include "file_error.hpp"
#include "io/sample_type.hpp"

#include <opencv2/core.hpp>

#include <bit>
#include <optional>

namespace command {

enum class Subcommand : std::uint8_t
{
    Info,
    Blur,
    BlurMask,
    Sobel,
    Edges,
    Slope
};

struct ValueRange
{
    double low, high;
};

struct Options
{
    Subcommand subcommand = Subcommand::Info;
    std::optional<int> target;
    size_t memoryByteCount = size_t{1} << 30;

    Path input;
    cv::Size rawSize;
    std::endian rawByteOrder = std::endian::little;
    std::optional<int> band; //!< from 1
    std::optional<Sample> nodata;
    bool isAlphaData = false;
    std::optional<cv::Size2d> cellSize;

    Path output;
    std::optional<SampleType> depth;
    std::optional<ValueRange> range;
    bool hasAutomaticRange = false;
    std::optional<Sample> outputNodata;

    std::optional<int> border;

    // blur and blur-mask
    std::optional<int> iterations;
    std::optional<double> sigma, feather;
    bool hasMapUnits = false;
    std::optional<Path> mask, preview;
    bool isBleedExcluded = false;

    // sobel and edges
    int kernelSize = 3;
    bool isGray = false;
    std::optional<int> dx;
    int dy = 0;
    double scale = 1, delta = 0;
    std::optional<double> threshold;
    int norm = cv::NORM_L1;
    bool writesMagnitude = false, writesDirection = false;

    // slope
    double zFactor = 1;
};

//! Returns nothing after printing the help or the version. Throws std::invalid_argument for a usage error.
std::optional<Options> parseCommandLine(int argc, char** argv);

} // namespace command

#endif
