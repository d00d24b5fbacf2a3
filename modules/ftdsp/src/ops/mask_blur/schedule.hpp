// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_SCHEDULE_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_SCHEDULE_HPP

// Converts N iterations to sweeps over the image, for every target. doc/blur.md derives the recurrence.

#include <cstdint>
#include <vector>

namespace cv::ftdsp::mask_blur {

constexpr int kMaxIterations = 10'000'000;

//! Beyond this count, the Chebyshev series takes less time than the iterations themselves.
constexpr int kMaxJacobiIterations = 32;

//! What one sweep does to a pixel. blur_sweeps.cl uses the numbers.
enum class Recurrence : std::uint8_t
{
    //! value += weight * laplacian
    Jacobi = 0,

    //! increment += weight * laplacian; value += stepSize * (increment + sourceWeight * source)
    Chebyshev = 1,

    //! Chebyshev, with the rounding error of each addition to `value` carried into the next one.
    CompensatedChebyshev = 2
};

struct SweepCoefficients
{
    double sourceWeight, stepSize;

    //! Before this sweep, a pixel with weight 0 has value = inactiveFactor * source. So has every pixel at
    //! first.
    double inactiveFactor;
};

struct Schedule
{
    Schedule() = default;
    Schedule(int iterations, bool hasInvalidPixels, bool isDouble);

    int getSweepCount() const { return static_cast<int>(sweeps.size()); }

    Recurrence recurrence = Recurrence::Jacobi;
    std::vector<SweepCoefficients> sweeps;
};

/** The blur of an image without a mask or an invalid pixel.

With a gain of 1, an iteration is a mean of three along the rows and then along the columns, so any number of
them is one separable convolution. A smaller gain acts like skipping each iteration with probability 1 - gain.
Then the convolution covers the iterations that are never skipped, to within the truncation error, and a short
series covers the others. */
struct SeparableSchedule
{
    //! At most one iteration is skipped on average: iterations * (1 - gain) <= 1.
    SeparableSchedule(int iterations, double gain, bool isDouble);

    std::vector<double> taps; //!< from the center outward
    Schedule remainder;       //!< may have no sweeps
};

//! Returns the distance beyond which a pixel's effect is below the truncation error of the series.
int computeSupportRadius(int iterations, bool isDouble);

} // namespace cv::ftdsp::mask_blur

#endif
