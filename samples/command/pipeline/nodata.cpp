// SPDX-License-Identifier: Apache-2.0

#include "nodata.hpp"

#include <cfloat>
#include <cmath>
#include <limits>

namespace command {
namespace {

//! Tests for any match before it allocates the mask, because most windows have none.
template <class T, class Predicate>
cv::Mat markMismatches(const cv::Mat& values, Predicate isMatch)
{
    const int width = values.cols;
    int matchCount = 0;
    for (int y = 0; y < values.rows && matchCount == 0; ++y)
    {
        const T* row = values.ptr<T>(y);
        for (int x = 0; x < width; ++x)
            matchCount += isMatch(row[x]);
    }
    cv::Mat mask;
    if (matchCount > 0)
        mask.create(values.size(), CV_8U);
    for (int y = 0; y < mask.rows; ++y)
    {
        const T* row = values.ptr<T>(y);
        uchar* maskRow = mask.ptr(y);
        for (int x = 0; x < width; ++x)
            maskRow[x] = isMatch(row[x]) ? 0 : 255;
    }
    return mask;
}

template <class T>
cv::Mat markValid(const cv::Mat& values, SampleType type, std::optional<Sample> nodata, bool includesImplicit)
{
    const bool hasNodata = nodata && std::isfinite(*nodata) && canHoldValue(type, *nodata);
    if constexpr (std::is_integral_v<T>)
    {
        const bool hasLowest = includesImplicit && type == SampleType::Int16;
        if (!hasNodata && !hasLowest)
            return {};
        const T first = hasNodata ? static_cast<T>(*nodata) : static_cast<T>(SHRT_MIN);
        const T second = hasLowest ? static_cast<T>(SHRT_MIN) : first;
        return markMismatches<T>(values, [=](T value) { return (value == first) | (value == second); });
    }
    else
    {
        // NaN stands for an absent value, because it matches nothing.
        const double center = !hasNodata                    ? NAN
                              : type == SampleType::Float32 ? static_cast<float>(*nodata)
                                                            : static_cast<double>(*nodata);
        const auto declared = static_cast<T>(center),
                   tolerance = static_cast<T>(getNodataTolerance(type, center));
        const T lowest = includesImplicit && type == SampleType::Int16 ? SHRT_MIN : NAN;
        return markMismatches<T>(values, [=](T value) {
            const T magnitude = std::abs(value);
            const bool isImplicit =
                !(magnitude < std::numeric_limits<T>::max()) | (magnitude == FLT_MAX) | (value == lowest);
            return (std::abs(value - declared) <= tolerance) | (includesImplicit & isImplicit);
        });
    }
}

cv::Mat markValid(const cv::Mat& values, const cv::Mat& exactValues, SampleType type,
                  std::optional<Sample> nodata, bool includesImplicit)
{
    if (!exactValues.empty())
        return type == SampleType::UInt64 ? markValid<uint64_t>(exactValues, type, nodata, includesImplicit)
                                          : markValid<int64_t>(exactValues, type, nodata, includesImplicit);
    switch (values.depth())
    {
    case CV_8U: return markValid<uchar>(values, type, nodata, includesImplicit);
    case CV_16U: return markValid<ushort>(values, type, nodata, includesImplicit);
    case CV_16S: return markValid<short>(values, type, nodata, includesImplicit);
    case CV_32F: return markValid<float>(values, type, nodata, includesImplicit);
    default: return markValid<double>(values, type, nodata, includesImplicit);
    }
}

} // namespace

double getNodataTolerance(SampleType type, double nodata)
{
    return getTraits(type).isFloat ? 4 * FLT_EPSILON * std::abs(nodata) : 0;
}

cv::Mat findValidPixels(const cv::Mat& values, const cv::Mat& exactValues, SampleType type,
                        std::optional<Sample> nodata)
{
    return markValid(values, exactValues, type, nodata, true);
}

cv::Mat findNodataPixels(const cv::Mat& values, const cv::Mat& exactValues, SampleType type, Sample nodata)
{
    const cv::Mat others = markValid(values, exactValues, type, nodata, false);
    return others.empty() ? cv::Mat(cv::Mat::zeros(values.size(), CV_8U)) : cv::Mat(~others);
}

bool hasImplicitNodata(SampleType type)
{
    return getTraits(type).isFloat || type == SampleType::Int16;
}

} // namespace command
