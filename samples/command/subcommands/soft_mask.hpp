// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_SUBCOMMANDS_SOFT_MASK_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_SUBCOMMANDS_SOFT_MASK_HPP

// Reads the bands of a mask file as weights from 0 to 1.

#include "../pipeline/operation.hpp"

namespace command {

class SoftMaskDecoder
{
public:
    //! Scans `reader`, because the scale of an integer band depends on whether it holds only 0 and 1.
    SoftMaskDecoder(WindowReader& reader, const Workspace& workspace);

    //! One band in CV_32F, multiplied by alpha, and 0 at no-data.
    cv::Mat decodeBand(const Window& window, size_t band) const;

    //! Whether all value bands are equal at every usable pixel.
    bool isGray() const { return isGray_; }

    //! Warns if the weights of `band` are all so small, or so large, that its scale must be wrong.
    void checkScale(const Path& file, size_t band) const;

private:
    int alphaIndex_;
    bool isGray_ = true, isPremultiplied_;
    std::vector<BandHeader> bands_;
    std::vector<RangeAccumulator> ranges_;
    std::vector<bool> isBinary_;
    std::vector<double> scales_;
};

//! The --mask file of `blur`.
class MaskFile
{
public:
    //! Throws unless the mask is gray, and of the size of `input`.
    MaskFile(const Path& file, const Options& options, const RasterHeader& input, const Workspace& workspace);

    cv::Mat readWeights(cv::Rect area) const { return decoder_.decodeBand(reader_->read(area), band_); }
    const std::shared_ptr<WindowReader>& getReader() const { return reader_; }

private:
    std::shared_ptr<WindowReader> reader_;
    SoftMaskDecoder decoder_;
    size_t band_;
};

} // namespace command

#endif
