// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_IO_GDAL_SUPPORT_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_IO_GDAL_SUPPORT_HPP

// GDAL's configuration, its errors as exceptions, and its data types.

#include "../file_error.hpp"
#include "sample_type.hpp"

#include <gdal_priv.h>

namespace command {

void initializeGdal(size_t cacheByteCount);

//! Clears the recorded failure, so that the next checkGdal() reports only later ones.
void clearGdalFailure();

//! Throws the first failure that GDAL has reported since the last check, or a generic one unless `succeeded`.
void checkGdal(const Path& file, bool succeeded = true);

GDALDataType getGdalType(SampleType type);

GDALDriver& getDriver(const std::string& name);

//! A GDALProgressFunc that moves the progress bar.
int forwardGdalProgress(double fraction, const char* message, void* context);

} // namespace command

#endif
