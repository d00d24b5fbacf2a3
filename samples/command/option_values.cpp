// SPDX-License-Identifier: Apache-2.0

#include "option_values.hpp"

#include <cmath>
#include <cstdlib>

namespace command {
namespace {

[[noreturn]] void rejectValue(std::string_view text, const std::string& problem)
{
    throw std::invalid_argument("'" + std::string(text) + "' " + problem);
}

std::string_view trimWhitespace(std::string_view text)
{
    constexpr std::string_view kWhitespace = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(kWhitespace), text.size()));
    return text.substr(0, text.find_last_not_of(kWhitespace) + 1);
}

std::pair<std::string_view, std::string_view> splitPair(std::string_view text, const char* separators,
                                                        const char* form)
{
    const size_t index = text.find_first_of(separators);
    if (index == std::string_view::npos)
        rejectValue(text, std::string("does not have the form ") + form);
    return {text.substr(0, index), text.substr(index + 1)};
}

} // namespace

Sample parseSample(std::string_view text)
{
    const std::string number(trimWhitespace(text));
    char* end = nullptr;
    const Sample value = std::strtold(number.c_str(), &end);
    if (number.empty() || *end != '\0' || number.find_first_of("xX") != std::string::npos)
        rejectValue(text, "is not a decimal number such as 2 or 0.5");
    const std::string_view digits = std::string_view(number).substr(number.find_first_not_of("+-"));
    if (digits.size() > 1 && digits[0] == '0' && digits[1] >= '0' && digits[1] <= '9')
        rejectValue(text, "has a leading zero, so it could be octal or decimal; remove the zero");
    return value;
}

double parseNumber(std::string_view text, double lowest, double highest)
{
    const auto value = static_cast<double>(parseSample(text));
    if (!std::isfinite(value))
        rejectValue(text, "is not a finite number");
    if (value < lowest || value > highest)
        rejectValue(text, highest == DBL_MAX ? cv::format("is below %.10g", lowest)
                                             : cv::format("is not from %.10g to %.10g", lowest, highest));
    return value;
}

int parseInteger(std::string_view text, int lowest, int highest)
{
    const double value = parseNumber(text, lowest, highest);
    if (text.contains('.') || value != std::floor(value)) // 1.000 may mean a thousand
        rejectValue(text, "is not an integer");
    return static_cast<int>(value);
}

cv::Size parseSize(std::string_view text)
{
    const auto [width, height] = splitPair(text, "xX", "WIDTHxHEIGHT");
    return {parseInteger(width, 1, 1 << 30), parseInteger(height, 1, 1 << 30)};
}

cv::Size2d parseCellSize(std::string_view text)
{
    const size_t index = text.find_first_of("xX");
    const cv::Size2d size(parseNumber(text.substr(0, index)),
                          parseNumber(index == std::string_view::npos ? text : text.substr(index + 1)));
    if (size.empty())
        rejectValue(text, "is not positive");
    return size;
}

ValueRange parseRange(std::string_view text)
{
    const auto [low, high] = splitPair(text, ":", "LOW:HIGH, and is not 'auto'");
    const ValueRange range{parseNumber(low), parseNumber(high)};
    if (range.low >= range.high)
        rejectValue(text, "does not have LOW below HIGH");
    return range;
}

size_t parseByteCount(std::string_view text)
{
    const std::string lowercase = cv::toLowerCase(std::string(trimWhitespace(text)));
    const size_t index = lowercase.find_first_of("kmgt");
    const std::string suffix = index == std::string::npos ? "?" : lowercase.substr(index + 1);
    if (!suffix.empty() && suffix != "b" && suffix != "ib")
        rejectValue(text, "lacks a unit; write a size such as 512M or 2G");
    const int exponent = 10 * static_cast<int>(std::string_view("kmgt").find(lowercase[index]) + 1);
    return static_cast<size_t>(std::ldexp(parseNumber(lowercase.substr(0, index), 0, 1e6), exponent));
}

} // namespace command
