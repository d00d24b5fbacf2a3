// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_PIPELINE_PLANE_READER_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_PIPELINE_PLANE_READER_HPP

#include "../io/page.hpp"
#include "../io/pixel_store.hpp"

namespace command {

//! Reads rectangles of a page's stored bands, upright. A rectangle that leaves the page wraps around it.
class PlaneReader
{
public:
    //! `bandNumbers` count from 1. They are all read as `type`.
    PlaneReader(Page page, std::vector<int> bandNumbers, SampleType type);

    const Page& getPage() const { return page_; }
    cv::Size getSize() const { return orientSize(page_.header.size); }
    cv::Size getBlockSize() const { return orientSize(blockSize_); }

    //! Copies the pixels to a store if reading windows of `windowSize` would decode each block many times.
    void prepareForWindows(cv::Size windowSize, const PixelStoreFactory& stores);

    //! The planes have the working depth of the type, except that they hold the bits of 64-bit integers.
    std::vector<cv::Mat> readBands(cv::Rect area);

    cv::Mat readMaskBand(cv::Rect area, int bandNumber);

private:
    //! Reads a rectangle of the file's own rows and columns.
    using StoredReader = std::function<std::vector<cv::Mat>(cv::Rect)>;

    cv::Size orientSize(cv::Size size) const;
    std::vector<cv::Mat> readStored(cv::Rect area);
    std::vector<cv::Mat> readUpright(cv::Rect area, const StoredReader& read) const;
    std::vector<cv::Mat> readWrapped(cv::Rect area, const StoredReader& read) const;

    Page page_;
    std::vector<int> bandNumbers_;
    SampleType type_;
    cv::Size blockSize_;
    GDALDatasetUniquePtr store_;
};

} // namespace command

#endif
