// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_IO_PIXEL_STORE_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_IO_PIXEL_STORE_HPP

#include "raster_header.hpp"
#include "staged_file.hpp"

namespace command {

//! Creates uncompressed datasets with random access: in memory if they are small, or else as temporary tiled
//! TIFFs.
class PixelStoreFactory
{
public:
    PixelStoreFactory(StagedFile& directory, size_t maxMemoryByteCount)
        : directory_(directory), maxMemoryByteCount_(maxMemoryByteCount)
    {}

    GDALDatasetUniquePtr createStore(cv::Size size, size_t bandCount, SampleType type) const;

    //! The file that errors name.
    const Path& getOutputPath() const { return directory_.getFinalPath(); }

private:
    StagedFile& directory_;
    size_t maxMemoryByteCount_;
};

} // namespace command

#endif
