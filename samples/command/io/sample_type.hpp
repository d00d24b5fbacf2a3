// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_IO_SAMPLE_TYPE_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_IO_SAMPLE_TYPE_HPP

#include <cstdint>
#include <string>

namespace command {

//! The type of a band in a file, narrowest first.
enum class SampleType : std::uint8_t
{
    UInt8,
    Int8,
    UInt16,
    Int16,
    UInt32,
    Int32,
    UInt64,
    Int64,
    Float32,
    Float64
};

//! Holds every value of every SampleType exactly, 64-bit integers included.
using Sample = long double;

//! Calls `visitor` with a zero of the C++ type that `type` names.
template <class Visitor>
auto visitSampleType(SampleType type, Visitor visitor)
{
    switch (type)
    {
    case SampleType::UInt8: return visitor(std::uint8_t{});
    case SampleType::Int8: return visitor(std::int8_t{});
    case SampleType::UInt16: return visitor(std::uint16_t{});
    case SampleType::Int16: return visitor(std::int16_t{});
    case SampleType::UInt32: return visitor(std::uint32_t{});
    case SampleType::Int32: return visitor(std::int32_t{});
    case SampleType::UInt64: return visitor(std::uint64_t{});
    case SampleType::Int64: return visitor(std::int64_t{});
    case SampleType::Float32: return visitor(float{});
    default: return visitor(double{});
    }
}

struct SampleTraits
{
    int byteCount;
    int significantBitCount;
    bool isFloat;
    Sample lowest, highest;
};

SampleTraits getTraits(SampleType type);

bool canHoldType(SampleType destination, SampleType source);

//! A floating-point type holds any value in its range, after rounding.
bool canHoldValue(SampleType type, Sample value);

//! The narrowest type that holds both, or Float64 if there is none.
SampleType getCommonType(SampleType first, SampleType second);

//! The cv::Mat depth in which the module processes `type`. It is exact except for 64-bit integers.
int getWorkingDepth(SampleType type);

//! For example "16-bit signed, 1 channel".
std::string describeType(SampleType type, size_t bandCount);

//! The shortest text that reads back as `value` in `type`.
std::string formatSample(Sample value, SampleType type = SampleType::Float64);

} // namespace command

#endif
