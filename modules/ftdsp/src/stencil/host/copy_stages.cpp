// SPDX-License-Identifier: Apache-2.0

#include "../../precomp.hpp"
#include "copy_stages.hpp"

#include "column_copy.hpp"

#include "opencv2/core/hal/hal.hpp"

namespace cv::ftdsp {
namespace {

struct CopyParameters
{
    int imageCount, planesPerImage;
    ptrdiff_t elementBytes;
};

void copyPlanes(const Band& band, const void* parameters)
{
    const auto& copy = *static_cast<const CopyParameters*>(parameters);
    for (int plane = 0; plane < copy.imageCount; ++plane)
        copyColumns({band.src.rows + plane * band.src.planeStep, band.src.offset * copy.elementBytes},
                    {band.dst.rows + plane * band.dst.planeStep, band.dst.offset * copy.elementBytes},
                    band.rowCount, band.width * copy.elementBytes);
}

//! Calls convertRow(interleaved row, rows of its planes) for each row of each image.
template <class Interleaved, class Planar, class ConvertRow>
void forEachRow(const RowList& interleaved, const RowList& planar, int rowCount, const CopyParameters& copy,
                ConvertRow convertRow)
{
    AutoBuffer<Planar*, 8> planes(copy.planesPerImage);
    for (int image = 0; image < copy.imageCount; ++image)
        for (int y = 0; y < rowCount; ++y)
        {
            for (int i = 0; i < copy.planesPerImage; ++i)
                planes[i] = reinterpret_cast<Planar*>(
                                planar.rows[(image * copy.planesPerImage + i) * planar.planeStep + y]) +
                            planar.offset;
            convertRow(reinterpret_cast<Interleaved*>(interleaved.rows[image * interleaved.planeStep + y]) +
                           interleaved.offset,
                       planes.data());
        }
}

template <class T, void (*Split)(const T*, T**, int, int)>
void splitChannels(const Band& band, const void* parameters)
{
    const auto& copy = *static_cast<const CopyParameters*>(parameters);
    forEachRow<const T, T>(band.src, band.dst, band.rowCount, copy, [&](const T* row, T** planes) {
        Split(row, planes, band.width, copy.planesPerImage);
    });
}

void mergeChannels32(const Band& band, const void* parameters)
{
    const auto& copy = *static_cast<const CopyParameters*>(parameters);
    forEachRow<int, const int>(band.dst, band.src, band.rowCount, copy, [&](int* row, const int** planes) {
        hal::merge32s(planes, row, band.width, copy.planesPerImage);
    });
}

Kernel makeCopyKernel(decltype(Kernel::run) run, int depth)
{
    return {.run = run, .radius = {}, .lanes = 1, .blockRowCount = 1, .dstDepth = depth};
}

} // namespace

void prependCopyStage(Pipeline& pipeline, const StencilImages& images)
{
    const bool splits = pipeline.getChannels() != images.channels;
    const CopyParameters copy{.imageCount = images.getSourceCount(),
                              .planesPerImage = splits ? images.channels : 1,
                              .elementBytes = CV_ELEM_SIZE1(images.srcDepth)};
    CV_Assert(!splits || copy.elementBytes <= 2);
    const auto split =
        copy.elementBytes == 1 ? splitChannels<uchar, hal::split8u> : splitChannels<ushort, hal::split16u>;
    pipeline.prepend(makeCopyKernel(splits ? split : copyPlanes, images.srcDepth), copy);
}

void appendCopyStage(Pipeline& pipeline, const StencilImages& images)
{
    const bool merges = pipeline.getPlaneCount() != images.getDestinationCount();
    const CopyParameters copy{.imageCount = images.getDestinationCount(),
                              .planesPerImage = merges ? pipeline.getPlaneCount() : 1,
                              .elementBytes = CV_ELEM_SIZE1(pipeline.getDepth())};
    CV_Assert(!merges || (copy.elementBytes == 4 && copy.imageCount == 1 && pipeline.getChannels() == 1));
    pipeline.append(makeCopyKernel(merges ? mergeChannels32 : copyPlanes, pipeline.getDepth()),
                    copy.imageCount, copy);
}

} // namespace cv::ftdsp
