// SPDX-License-Identifier: Apache-2.0

#include "encoder.hpp"

#include "nodata.hpp"

#include <half.h>

#include <cfloat>
#include <cmath>

namespace command {
namespace {

bool isHalf(const BandHeader& band)
{
    return band.type == SampleType::Float32 && band.packedBitCount == 16;
}

//! The distance from `reserved` within which a value would be rounded to it, or be taken for it.
double getCollisionDistance(const BandHeader& band, double reserved)
{
    if (!getTraits(band.type).isFloat)
        return std::max(0.5, std::abs(reserved) * DBL_EPSILON);
    return isHalf(band) ? std::abs(reserved) * HALF_EPSILON : 1.25 * getNodataTolerance(band.type, reserved);
}

//! Returns 255 where a valid value would be stored as `reserved`, including by clipping. It is empty if none
//! would.
cv::Mat findCollisions(const BandHeader& band, double reserved, const cv::Mat& values, const cv::Mat& valid)
{
    const double distance = getCollisionDistance(band, reserved);
    const double limit = values.depth() == CV_32F ? FLT_MAX : DBL_MAX;
    cv::Mat collisions;
    cv::inRange(values, reserved <= band.getLowestValue() ? -limit : reserved - distance,
                reserved >= band.getHighestValue() ? limit : reserved + distance, collisions);
    collisions = intersectMasks(collisions, valid);
    return cv::countNonZero(collisions) > 0 ? collisions : cv::Mat();
}

//! Moves the colliding values to the nearest other value, on the side of `direction` if they are next to
//! `reserved`.
void resolveCollisions(const BandHeader& band, double reserved, const cv::Mat& collisions,
                       const cv::Mat& direction, cv::Mat& values)
{
    const bool isFloat = getTraits(band.type).isFloat;
    const double step =
        std::max<double>(2 * getCollisionDistance(band, reserved), isHalf(band) ? HALF_MIN : FLT_MIN);
    cv::Mat isAbove = values > reserved;
    if (!direction.empty())
        cv::Mat(direction > reserved).copyTo(isAbove, cv::abs(values - reserved) <= (isFloat ? step : 1e-3));
    if (reserved <= band.getLowestValue() || reserved >= band.getHighestValue())
        isAbove.setTo(reserved <= band.getLowestValue() ? 255 : 0);
    values.setTo(reserved + step, collisions & isAbove);
    values.setTo(reserved - step, collisions & ~isAbove);
}

void avoidReservedValues(const OutputPlan& plan, std::vector<cv::Mat>& planes,
                         const std::vector<cv::Mat>& valid, const Window* source)
{
    std::vector<cv::Mat> collisions(planes.size());
    cv::Mat jointCollisions;
    for (size_t index = 0; index < planes.size(); ++index)
        if (const double reserved = plan.bands[index].reserved.value_or(NAN); std::isfinite(reserved))
        {
            collisions[index] = findCollisions(plan.bands[index].band, reserved, planes[index], valid[index]);
            if (plan.reservesJointly && collisions[index].empty())
                return;
            if (plan.reservesJointly)
                jointCollisions = intersectMasks(jointCollisions, collisions[index]);
        }
    for (size_t index = 0; index < planes.size(); ++index)
    {
        const BandEncoding& encoding = plan.bands[index];
        if (collisions[index].empty())
            continue;
        if (source && !encoding.fill &&
            !plan.reservesJointly) // a value that was valid in the input stays as it is
            collisions[index] &=
                planes[index] != convertDepth(source->values[encoding.resultIndex], planes[index].depth());
        planes[index] = planes[index].clone(); // it may be the source's
        resolveCollisions(plan.bands[index].band, encoding.reserved.value_or(0),
                          plan.reservesJointly ? jointCollisions : collisions[index],
                          source && !encoding.isRemapped() ? source->values[encoding.resultIndex] : cv::Mat(),
                          planes[index]);
    }
}

template <class Stored, class Value>
void storeSamples(const BandHeader& band, const cv::Mat& values, cv::Mat samples)
{
    // The highest 64-bit integers round up to a power of two, which is out of their range.
    const auto low = static_cast<Value>(band.getLowestValue()),
               high = static_cast<Value>(band.getHighestValue());
    const Stored highest = static_cast<Stored>(band.getHighestValue());
    const bool isRounded = !getTraits(band.type).isFloat, roundsToHalf = isHalf(band);
    const int width = values.cols;
    for (int y = 0; y < values.rows; ++y)
    {
        const Value* row = values.ptr<Value>(y);
        Stored* stored = samples.ptr<Stored>(y);
        for (int x = 0; x < width; ++x)
        {
            const Value value = row[x];
            if constexpr (std::is_integral_v<Stored>)
                stored[x] =
                    value >= high ? highest : static_cast<Stored>(std::rint(value > low ? value : low));
            else if (isRounded)
                stored[x] = static_cast<Stored>(std::rint(std::clamp(value, low, high)));
            else if (const auto clipped =
                         static_cast<Stored>(std::isfinite(value) ? std::clamp(value, low, high) : value);
                     roundsToHalf)
                stored[x] = Imath::half(static_cast<float>(clipped));
            else
                stored[x] = clipped;
        }
    }
}

//! A 64-bit integer that the operation left unchanged gets back the bits that a double lacks.
void restoreExactValues(const cv::Mat& values, const cv::Mat& sourceValues, const cv::Mat& exactValues,
                        cv::Mat samples)
{
    exactValues.copyTo(samples, values == sourceValues);
}

int getStackDepth(SampleType type)
{
    const int byteCount = getTraits(type).byteCount;
    return byteCount == 1 ? CV_8U : byteCount == 2 ? CV_16U : byteCount == 4 ? CV_32F : CV_64F;
}

//! Float32 suffices only if it holds both the values and the output type exactly.
int getMappingDepth(const BandEncoding& encoding, int valueDepth)
{
    return encoding.isRemapped() || getWorkingDepth(encoding.band.type) == CV_64F ? CV_64F
                                                                                  : getFloatDepth(valueDepth);
}

} // namespace

EncodedWindow encodeWindow(const OutputPlan& plan, const Window& result, const Window* source)
{
    EncodedWindow encoded;
    std::vector<cv::Mat> planes, valid;
    for (size_t index = 0; index < plan.bands.size(); ++index)
    {
        const BandEncoding& encoding = plan.bands[index];
        const cv::Mat& values = result.values[encoding.resultIndex];
        cv::Mat& plane = planes.emplace_back(convertDepth(values, getMappingDepth(encoding, values.depth())));
        if (encoding.isRemapped())
            plane = cv::Mat(plane * encoding.scale + encoding.offset);
        valid.push_back(plan.dropsAlpha ? result.getUsable(encoding.resultIndex)
                                        : result.valid[encoding.resultIndex]);
        encoded.maskBands.push_back(result.maskBands[encoding.resultIndex]);
    }
    avoidReservedValues(plan, planes, valid, source);

    const SampleType type = plan.header.getType();
    const int height = planes[0].rows;
    for (size_t index = 0; index < planes.size(); ++index)
    {
        const BandHeader& band = plan.bands[index].band;
        const BandEncoding& encoding = plan.bands[index];
        cv::Mat& plane = planes[index];
        if (encoding.fill && !valid[index].empty())
            plane.setTo(*encoding.fill, valid[index] == 0);
        const bool isFinal = getTraits(band.type).isFloat && !isHalf(band) &&
                             plane.depth() == getWorkingDepth(type) && band.type == type;
        if (isFinal && planes.size() == 1)
            return {plane, encoded.maskBands};

        encoded.samples.create(height * static_cast<int>(planes.size()), plane.cols, getStackDepth(type));
        const cv::Mat samples =
            encoded.samples.rowRange(cv::Range(0, height) + static_cast<int>(index) * height);
        if (isFinal)
            plane.copyTo(samples);
        else
            visitSampleType(type, [&]<class Stored>(Stored) {
                plane.depth() == CV_32F ? storeSamples<Stored, float>(band, plane, samples)
                                        : storeSamples<Stored, double>(band, plane, samples);
            });
        if (source && !source->exactValues.empty() && !encoding.fill && !encoding.isRemapped() &&
            getTraits(type).byteCount == 8 && !getTraits(type).isFloat)
            restoreExactValues(result.values[encoding.resultIndex], source->values[encoding.resultIndex],
                               source->exactValues[encoding.resultIndex], samples);
    }
    return encoded;
}

size_t getEncoderPixelByteCount(const OutputPlan& plan)
{
    constexpr size_t kMaskByteCount = 2;
    const size_t mappingByteCount = CV_ELEM_SIZE1(getMappingDepth(plan.bands[0], CV_32F));
    return plan.bands.size() *
           (mappingByteCount + getTraits(plan.header.getType()).byteCount + kMaskByteCount);
}

} // namespace command
