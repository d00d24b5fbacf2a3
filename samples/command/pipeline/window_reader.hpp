// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_PIPELINE_WINDOW_READER_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_PIPELINE_WINDOW_READER_HPP

#include "plane_reader.hpp"
#include "window.hpp"

namespace command {

struct ReadOptions
{
    std::optional<int> band;      //!< read only this band, counted from 1
    std::optional<Sample> nodata; //!< a pixel is no-data too if every value band has this value
    bool isAlphaData = false;
    bool decodesColors =
        true; //!< expand an 8-bit palette or 1-bit samples, and invert a TIFF whose zero is white
};

//! Reads windows of a page as values, with their validity.
class WindowReader
{
public:
    WindowReader(Page page, const ReadOptions& options);

    //! Describes the windows: upright, and with the selected and decoded bands.
    const RasterHeader& getHeader() const { return header_; }
    const Path& getFile() const { return planes_.getPage().file; }
    PlaneReader& getPlanes() { return planes_; }

    //! The memory that read() needs for each pixel.
    size_t getPixelByteCount() const;

    Window read(cv::Rect area);

    //! Whether any pixel read so far had the no-data value of the options.
    bool hasMatchedNodata() const { return hasMatchedNodata_; }

private:
    //! Where a band of the header comes from.
    struct BandSource
    {
        size_t planeIndex;
        int bandNumber;
        cv::Mat lookupTable;
        bool isInverted = false;
    };

    void decodeWhiteZero();
    void decodePalette();
    void checkNodataOption() const;
    void markNodata(Window& window);
    cv::Mat findJointNodata(const Window& window, std::optional<Sample> value) const;

    ReadOptions options_;
    RasterHeader header_;
    PlaneReader planes_;
    std::vector<BandSource> sources_;
    bool hasMatchedNodata_ = false;
};

} // namespace command

#endif
