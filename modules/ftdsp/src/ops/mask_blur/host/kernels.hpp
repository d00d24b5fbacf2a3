// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_HOST_KERNELS_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_HOST_KERNELS_HPP

#include "../conversion_table.hpp"

#include <span>

namespace cv::ftdsp::mask_blur {

//! The lane count of the conversions, to which the rows of the planes are padded.
constexpr int kRowAlignment = 16;

//! A cell is one vector wide and this many rows high. All of its pixels use one stencil.
constexpr int kCellHeight = 8;

enum class CellKind : uchar
{
    Skipped, //!< no pixel in or next to it is active
    Interior,
    Masked
};

//! The kind of each cell of planes of `size` pixels.
struct CellGrid
{
    CellKind* kinds;
    ptrdiff_t stride;
    Size size;
};

//! Each field that is false spares classifyCells() a scan of the planes.
struct CellHints
{
    bool skipsInactiveCells, hasInvalidPixels;
};

/** The pixels that successive sweeps update. After each one, `columns` shrinks by 1 on both sides, and `rows`
by `rowShrink`, which may be negative. Both may extend beyond the planes. */
struct SweepRegion
{
    Range columns, rows;
    int rowShrink;
};

//! The functions that are compiled for each of the host's instruction sets.
template <class Real>
struct HostKernels
{
    int cellWidth;
    ConversionTable<Real> conversions;

    // These take whole rows of cells.
    void (*classifyCells)(const Real* values, const Planes<Real>&, const CellGrid&, CellHints, Range rows);
    void (*correctWeights)(const Real* values, const Planes<Real>&, const CellGrid&, Range rows);

    ValueRange (*measureRange)(const Real* values, ptrdiff_t stride, Size size);
    void (*initializeRows)(const Planes<Real>&, int width, Range rows, double origin,
                           const SweepCoefficients& first);

    //! The result is in planes.next after an odd number of sweeps, and in planes.current otherwise.
    void (*runSweeps)(const Planes<Real>&, const CellGrid&, const SweepRegion&, Recurrence,
                      std::span<const SweepCoefficients>);

    void (*convolve)(const Real* const* rows, std::span<const Real> taps, Real* dst, ptrdiff_t stride,
                     Size size);
};

//! Returns the kernels for the depths of `job` and the best instruction set. The second argument selects
//! Real.
HostKernels<float> selectKernels(const BlurJob& job, float);
HostKernels<double> selectKernels(const BlurJob& job, double);

} // namespace cv::ftdsp::mask_blur

#endif
