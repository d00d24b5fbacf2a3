// SPDX-License-Identifier: Apache-2.0

#include "gdal_support.hpp"

#include "../terminal.hpp"

#include <algorithm>
#include <cstring>
#include <mutex>
#include <utility>

namespace command {
namespace {

std::mutex failureMutex; // GDAL's compression threads report errors too
std::string firstFailure;

//! libjpeg substitutes gray for missing or corrupt data, and only warns.
bool reportsMissingPixels(const CPLString& message)
{
    return message.ifind("premature end") != std::string::npos ||
           message.contains("Corrupt JPEG data: bad") || message.contains("Corrupt JPEG data: found marker");
}

bool isOutOfSpace(int systemError)
{
    return systemError == ENOSPC || systemError == EFBIG || systemError == EDQUOT;
}

void CPL_STDCALL recordFailure(CPLErr severity, CPLErrorNum, const char* text)
{
    const int systemError = errno;
    if (severity < CE_Warning ||
        (severity == CE_Warning && !isOutOfSpace(systemError) && !reportsMissingPixels(text)))
        return;
    const std::scoped_lock lock(failureMutex);
    if (firstFailure.empty())
        firstFailure = isOutOfSpace(systemError) ? std::strerror(systemError) : text;
}

std::string takeFailure()
{
    const std::scoped_lock lock(failureMutex);
    return std::exchange(firstFailure, {});
}

} // namespace

void initializeGdal(size_t cacheByteCount)
{
    CPLSetErrorHandler(recordFailure);
    CPLSetConfigOption("GDAL_TIFF_INTERNAL_MASK", "YES");
    CPLSetConfigOption("GTIFF_REPORT_COMPD_CS", "YES"); // keeps the vertical datum
    GDALSetCacheMax64(static_cast<GIntBig>(cacheByteCount));
    GDALAllRegister();
    clearGdalFailure();
}

void clearGdalFailure()
{
    takeFailure();
}

void checkGdal(const Path& file, bool succeeded)
{
    std::string failure = takeFailure();
    if (succeeded && failure.empty())
        return;
    if (isOutOfSpace(errno))
        failure = std::strerror(errno);
    if (const std::string prefix = file.string() + ": "; failure.starts_with(prefix))
        failure.erase(0, prefix.size());
    throw FileError(file,
                    failure.empty() ? "GDAL failed without a reason; the header may be incomplete" : failure);
}

GDALDataType getGdalType(SampleType type)
{
    constexpr const char* kNames[] = {"Byte",  "Int8",   "UInt16", "Int16",   "UInt32",
                                      "Int32", "UInt64", "Int64",  "Float32", "Float64"};
    const GDALDataType result = GDALGetDataTypeByName(kNames[std::to_underlying(type)]);
    return result == GDT_Unknown ? GDT_Byte : result; // before 3.7, Int8 is Byte with PIXELTYPE=SIGNEDBYTE
}

GDALDriver& getDriver(const std::string& name)
{
    GDALDriver* driver = GetGDALDriverManager()->GetDriverByName(name.c_str());
    if (!driver)
        throw std::runtime_error("this GDAL has no " + name + " driver");
    return *driver;
}

int forwardGdalProgress(double fraction, const char*, void*)
{
    updateProgress(fraction);
    return TRUE;
}

} // namespace command
