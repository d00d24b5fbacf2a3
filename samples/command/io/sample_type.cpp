// SPDX-License-Identifier: Apache-2.0

#include "sample_type.hpp"

#include <opencv2/core.hpp>

#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

namespace command {

SampleTraits getTraits(SampleType type)
{
    return visitSampleType(type, []<class T>(T) {
        using Limits = std::numeric_limits<T>;
        return SampleTraits{sizeof(T), Limits::digits, !Limits::is_integer, Limits::lowest(), Limits::max()};
    });
}

bool canHoldType(SampleType destination, SampleType source)
{
    const SampleTraits to = getTraits(destination), from = getTraits(source);
    return (to.isFloat || !from.isFloat) && to.significantBitCount >= from.significantBitCount &&
           to.lowest <= from.lowest;
}

bool canHoldValue(SampleType type, Sample value)
{
    const SampleTraits traits = getTraits(type);
    if (traits.isFloat)
        return !std::isfinite(value) || std::abs(value) <= traits.highest;
    return value >= traits.lowest && value <= traits.highest && value == std::floor(value);
}

SampleType getCommonType(SampleType first, SampleType second)
{
    for (int index = 0; index < std::to_underlying(SampleType::Float64); ++index)
        if (const auto type = static_cast<SampleType>(index);
            canHoldType(type, first) && canHoldType(type, second))
            return type;
    return SampleType::Float64;
}

int getWorkingDepth(SampleType type)
{
    switch (type)
    {
    case SampleType::UInt8: return CV_8U;
    case SampleType::UInt16: return CV_16U;
    case SampleType::Int8:
    case SampleType::Int16: return CV_16S;
    case SampleType::Float32: return CV_32F;
    default: return CV_64F;
    }
}

std::string describeType(SampleType type, size_t bandCount)
{
    const SampleTraits traits = getTraits(type);
    const char* kind = traits.isFloat ? "float" : traits.lowest < 0 ? "signed" : "unsigned";
    return cv::format("%d-bit %s, %zu channel%s", 8 * traits.byteCount, kind, bandCount,
                      bandCount > 1 ? "s" : "");
}

std::string formatSample(Sample value, SampleType type)
{
    return visitSampleType(canHoldValue(type, value) ? type : SampleType::Float64, [&]<class T>(T) {
        char text[32];
        if constexpr (std::is_floating_point_v<T>)
            if (std::abs(value) >= 1e-4 && std::abs(value) < 1e15) // 500000, not 5e+05
                return std::string(
                    text,
                    std::to_chars(text, std::end(text), static_cast<T>(value), std::chars_format::fixed).ptr);
        return std::string(text, std::to_chars(text, std::end(text), static_cast<T>(value)).ptr);
    });
}

} // namespace command
