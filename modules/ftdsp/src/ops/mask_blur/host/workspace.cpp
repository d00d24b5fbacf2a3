// SPDX-License-Identifier: Apache-2.0

#include "../../../precomp.hpp"
#include "workspace.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace cv::ftdsp::mask_blur {
namespace {

constexpr int kCacheLineBytes = 64;

//! Returns the distance between the planes' rows. A gap of kRowAlignment elements holds the guards.
template <class Real>
size_t getPitch(int width)
{
    constexpr int kLineElements = kCacheLineBytes / sizeof(Real);
    return ((alignSize(width, kRowAlignment) + kRowAlignment) / kLineElements | 1) * kLineElements;
}

//! Returns the number of planes besides the channels. Recurrence::Jacobi sweeps each channel's own plane.
int getSharedPlaneCount(Recurrence recurrence)
{
    return recurrence == Recurrence::Jacobi ? 2 : recurrence == Recurrence::Chebyshev ? 4 : 5;
}

template <class Real>
size_t getPlanesByteCount(const BlurJob& job, Size size, Recurrence recurrence)
{
    const size_t planeCount = getSharedPlaneCount(recurrence) + job.src.channels();
    return kCacheLineBytes + getPitch<Real>(size.width) * planeCount * (size.height + 2) * sizeof(Real);
}

} // namespace

Mat allocateScratch(size_t byteCount)
{
    constexpr int kRowBytes = 1024;
    const size_t rowCount = divUp(byteCount, kRowBytes);
    if (rowCount > INT_MAX)
        CV_Error_(Error::StsNoMem, ("the blur needs %zu bytes of working memory", byteCount));
    Mat memory(static_cast<int>(rowCount), kRowBytes, CV_8U);
#ifdef MADV_HUGEPAGE
    // Faulting the memory in by 4 KB pages would cost as much as 50 sweeps.
    constexpr int kHugePageBytes = 2 << 20;
    if (uchar* first = alignPtr(memory.data, kHugePageBytes); byteCount >= 2 * size_t{kHugePageBytes})
        madvise(first, (memory.dataend - first) / kHugePageBytes * kHugePageBytes, MADV_HUGEPAGE);
#endif
    return memory;
}

size_t getBufferSize(const BlurJob& job)
{
    return alignSize(BlockBuffer::getByteCount(job.src) + BlockBuffer::getByteCount(job.mask) +
                         BlockBuffer::getByteCount(job.valid),
                     kCacheLineBytes);
}

template <class Real>
size_t Workspace<Real>::getByteCount(const BlurJob& job, Size size, Recurrence recurrence)
{
    constexpr int kMinCellWidth = 16 / sizeof(Real);
    const size_t cellCount =
        static_cast<size_t>(divUp(size.width, kMinCellWidth)) * (divUp(size.height, kCellHeight) + 1);
    return getPlanesByteCount<Real>(job, size, recurrence) + alignSize(cellCount, kCacheLineBytes);
}

template <class Real>
Workspace<Real>::Workspace(const BlurJob& job, const HostKernels<Real>& kernels, const Rect& imageRect,
                           Recurrence recurrence, uchar* memory)
    : rect(imageRect), job_(job), kernels_(kernels), guardValues_(imageRect, job)
{
    const size_t pitch = getPitch<Real>(rect.width);
    const int sharedPlaneCount = getSharedPlaneCount(recurrence);
    planes.stride = static_cast<ptrdiff_t>(pitch * (sharedPlaneCount + job.src.channels()));
    Real* const first = reinterpret_cast<Real*>(memory + kCacheLineBytes) + planes.stride;
    Real** const sharedPlanes[] = {&planes.weight, &planes.next, &planes.current, &planes.increment,
                                   &planes.carry};
    for (int i = 0; i < sharedPlaneCount; ++i)
        *sharedPlanes[i] = first + i * pitch;
    for (int c = 0; c < job.src.channels(); ++c)
        channels[c] = first + (sharedPlaneCount + c) * pitch;
    cells = {.kinds =
                 reinterpret_cast<CellKind*>(memory + getPlanesByteCount<Real>(job, rect.size(), recurrence)),
             .stride = divUp(rect.width, kernels.cellWidth),
             .size = rect.size()};
}

template <class Real>
SourceFlags Workspace<Real>::loadRows(Range rows, uchar* buffer, ValueRange* ranges) const
{
    const int channelCount = job_.src.channels();
    uchar* const maskBuffer = buffer + BlockBuffer::getByteCount(job_.src);
    const BlockBuffer src(job_.src, buffer), mask(job_.mask, maskBuffer),
        valid(job_.valid, maskBuffer + BlockBuffer::getByteCount(job_.mask));
    SourceFlags flags;
    const Rect loaded(rect.x, rect.y + rows.start, rect.width, rows.size());
    forEachWrappedPart(loaded, Size(job_.src.cols, job_.src.rows), [&](const Rect& part, Point offset) {
        forEachBlock(part, [&](const Rect& block) {
            for (const BlockBuffer* image : {&src, &mask, &valid})
            {
                image->prefetch(block + Point(0, block.height));
                image->read(block);
            }
            const Point position = block.tl() - part.tl() + offset + Point(0, rows.start);
            const ptrdiff_t index = position.y * planes.stride + position.x;
            const Size size(std::max(block.width, kRowAlignment), block.height);
            InputBlock input{.channels = {}, .mask = mask.getRows(block), .valid = valid.getRows(block)};
            Real* values[kMaxChannels];
            for (int c = 0; c < channelCount; ++c)
            {
                input.channels[c] = src.getRows(block, c);
                values[c] = channels[c] + index;
            }
            flags.merge(kernels_.conversions.loadBlock(input, channelCount, job_.gain, values,
                                                       planes.weight + index, planes.stride, size));
            for (int c = 0; c < channelCount && ranges; ++c)
                ranges[c].merge(kernels_.measureRange(values[c], planes.stride, size));
        });
    });
    fillGuard(planes.weight, rows, GuardValues<Real>());
    for (int c = 0; c < channelCount; ++c)
        fillGuard(channels[c], rows);
    return flags;
}

template <class Real>
void Workspace<Real>::fillGuard(Real* plane, Range rows, const GuardValues<Real>& values) const
{
    const int end = static_cast<int>(alignSize(rect.width, kRowAlignment));
    for (int y = rows.start; y < rows.end; ++y)
    {
        Real* row = plane + y * planes.stride;
        row[-1] = values.left;
        row[end] = values.right;
        std::fill(row + rect.width, row + end, values.right);
    }
    if (rows.start == 0)
        std::fill_n(plane - planes.stride - 1, end + 2, values.top);
    if (rows.end == rect.height)
        std::fill_n(plane + rect.height * planes.stride - 1, end + 2, values.bottom);
}

template <class Real>
void Workspace<Real>::storeRect(const Rect& imageRect, uchar* buffer, const ValueRange* ranges) const
{
    const BlockBuffer src(job_.src, buffer), dst(job_.dst, buffer);
    forEachBlock(imageRect, [&](const Rect& block) {
        dst.prefetch(block + Point(0, block.height));
        src.read(block);
        const ptrdiff_t index = (block.y - rect.y) * planes.stride + (block.x - rect.x);
        for (int c = 0; c < job_.src.channels(); ++c)
            kernels_.conversions.storeResult(channels[c] + index, planes.weight + index, planes.stride,
                                             ranges ? ranges + c : nullptr, src.getRows(block, c),
                                             dst.getRows(block, c),
                                             Size(std::max(block.width, kRowAlignment), block.height));
        dst.write(block);
    });
}

template class Workspace<float>;
template class Workspace<double>;

} // namespace cv::ftdsp::mask_blur
