// SPDX-License-Identifier: Apache-2.0

#include "pixel_store.hpp"

namespace command {

GDALDatasetUniquePtr PixelStoreFactory::createStore(cv::Size size, size_t bandCount, SampleType type) const
{
    const double rowByteCount = 1. * size.width * bandCount * getTraits(type).byteCount;
    const bool isInMemory = rowByteCount * size.height <= maxMemoryByteCount_;
    CPLStringList options;
    if (!isInMemory)
    {
        // Rows are copied in order, so the block cache must hold a few whole rows of tiles.
        const int tileHeight =
            std::clamp(static_cast<int>(GDALGetCacheMax64() / 4. / rowByteCount) / 16 * 16, 16, 256);
        options.SetNameValue("TILED", "YES").SetNameValue("BLOCKYSIZE", std::to_string(tileHeight).c_str());
        options.SetNameValue("INTERLEAVE", "BAND").SetNameValue("PHOTOMETRIC", "MINISBLACK");
        options.SetNameValue("SPARSE_OK", "YES").SetNameValue("BIGTIFF", "YES");
    }
    GDALDatasetUniquePtr store(getDriver(isInMemory ? "MEM" : "GTiff")
                                   .Create(isInMemory ? "" : directory_.makeScratchPath().c_str(), size.width,
                                           size.height, static_cast<int>(bandCount), getGdalType(type),
                                           options.List()));
    checkGdal(getOutputPath(), store != nullptr);
    return store;
}

} // namespace command
