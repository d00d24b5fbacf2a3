// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_IO_PAGE_WRITER_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_IO_PAGE_WRITER_HPP

#include "formats.hpp"
#include "pixel_store.hpp"

#include <bit>

namespace command {

//! Writes one page of a staged file by windows.
class PageWriter
{
public:
    //! `file` must outlive the writer. Pages after the first are appended.
    PageWriter(const StagedFile& file, RasterHeader header, int pageIndex, std::endian rawByteOrder);
    ~PageWriter();
    PageWriter(const PageWriter&) = delete;
    PageWriter& operator=(const PageWriter&) = delete;

    //! The blocks that windows should consist of, to be written straight to the file.
    cv::Size getBlockSize() const;

    //! Precedes write(). Windows go to a pixel store unless the file is a TIFF and they consist of whole
    //! blocks.
    void begin(cv::Size windowSize, const PixelStoreFactory& stores);

    /** `samples` holds the bands one below the other, in the header's common type. `maskBands` has an entry
    for each band, which is used if the band has a mask band. */
    void write(cv::Rect area, const cv::Mat& samples, const std::vector<cv::Mat>& maskBands);

    //! Completes the page, reads it back, and returns the properties of the header that the file lacks.
    std::vector<std::string> finish();

    //! Whether finish() still has to encode the pixels.
    bool usesStore() const { return store_ != nullptr; }

private:
    void createMaskBands(GDALDataset& dataset) const;
    void finishTiff();
    void copyStoreWithDriver(const std::string& driver);
    void buildOverviews(GDALDataset& dataset) const;
    bool needsSidecar() const;

    Path file_;
    const Format& format_;
    RasterHeader header_;
    int pageIndex_;
    std::endian rawByteOrder_;
    GDALDatasetUniquePtr tiff_, store_;
};

} // namespace command

#endif
