// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_OPTION_VALUES_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_OPTION_VALUES_HPP

// Parsers for the values of options. Each throws std::invalid_argument, with a message that quotes the text.

#include "options.hpp"

#include <string_view>

namespace command {

//! A decimal number, `nan` or `inf`.
Sample parseSample(std::string_view text);

//! A finite decimal number from `lowest` to `highest`.
double parseNumber(std::string_view text, double lowest = -DBL_MAX, double highest = DBL_MAX);

int parseInteger(std::string_view text, int lowest, int highest);

//! WIDTHxHEIGHT.
cv::Size parseSize(std::string_view text);

//! SIZE, or WIDTHxHEIGHT.
cv::Size2d parseCellSize(std::string_view text);

//! LOW:HIGH.
ValueRange parseRange(std::string_view text);

//! A number with a binary unit, such as 512M or 1.5GB.
size_t parseByteCount(std::string_view text);

} // namespace command

#endif
