// SPDX-License-Identifier: Apache-2.0

#include "../../precomp.hpp"
#include "schedule.hpp"

namespace cv::ftdsp::mask_blur {
namespace {

//! Rounding in float grows with the fourth root of the iteration count. Here it reaches half the error bound.
constexpr int kMaxUncompensatedIterations = 1 << 20;

double getTruncationError(bool isDouble)
{
    return isDouble ? 1e-13 : 1e-7;
}

//! Returns half the width of an iteration's spectrum, which is [-1/3, 1], or [-7/9, 1] with invalid pixels.
double getSpectrumRadius(bool hasInvalidPixels)
{
    return hasInvalidPixels ? 8. / 9 : 2. / 3;
}

/** Returns c such that (1 - radius + radius * t)^n is c[0] / 2 + the sum of c[k] * T_k(t), truncated.

c[k] / 2 is the probability that a random walk of n steps ends at k, if each step moves with probability
`radius`. */
std::vector<double> computeChebyshevCoefficients(int n, double radius, bool isDouble)
{
    // The recurrence is stable toward 0, so it can start from any value where the terms are negligible.
    const int start = std::min(n, cvCeil(12 * std::sqrt(n)));
    std::vector<double> terms(start + 2);
    terms[start] = 1;
    const double stayRatio = (1 - radius) / (radius / 2);
    for (int k = start; k > 0; --k)
        terms[k - 1] = ((n + k + 1.) * terms[k + 1] + stayRatio * k * terms[k]) / (n - k + 1.);

    double total = terms[0] / 2, truncated = 0;
    for (int k = 1; k <= start; ++k)
        total += terms[k];
    const double maxTruncated = total * getTruncationError(isDouble);
    for (; truncated + terms.back() < maxTruncated; terms.pop_back())
        truncated += terms.back();
    for (double& term : terms)
        term /= total - truncated;
    return terms;
}

std::vector<SweepCoefficients> makeClenshawSweeps(const std::vector<double>& terms, double stepSize)
{
    std::vector<SweepCoefficients> sweeps;
    double partialSum = terms.back();
    for (size_t k = terms.size() - 1; k-- > 0; partialSum += terms[k])
        sweeps.push_back({.sourceWeight = terms[k] / stepSize,
                          .stepSize = k == 0 ? stepSize / 2 : stepSize,
                          .inactiveFactor = partialSum});
    return sweeps;
}

} // namespace

Schedule::Schedule(int iterations, bool hasInvalidPixels, bool isDouble)
{
    if (iterations <= kMaxJacobiIterations)
    {
        sweeps.assign(iterations, {.sourceWeight = 0, .stepSize = 1, .inactiveFactor = 1});
        return;
    }
    recurrence = !isDouble && iterations > kMaxUncompensatedIterations ? Recurrence::CompensatedChebyshev
                                                                       : Recurrence::Chebyshev;
    const double radius = getSpectrumRadius(hasInvalidPixels);
    sweeps = makeClenshawSweeps(computeChebyshevCoefficients(iterations, radius, isDouble), 2 / radius);
}

SeparableSchedule::SeparableSchedule(int iterations, double gain, bool isDouble)
{
    // Horner's scheme over the binomial probabilities of 0, 1, 2... skipped iterations. Multiplying a series
    // by one iteration replaces each of its terms with a mean of three.
    double probability = std::pow(gain, iterations), total = probability;
    std::vector<double> terms = {2 * probability};
    for (int skipped = 1;; ++skipped)
    {
        probability *= (iterations - skipped + 1.) / skipped * (1 - gain) / gain;
        if (probability < getTruncationError(isDouble))
            break;
        std::vector<double> previous = terms;
        previous.resize(skipped + 2);
        terms.resize(skipped + 1);
        for (int k = 0; k <= skipped; ++k)
            terms[k] = (previous[std::abs(k - 1)] + previous[k] + previous[k + 1]) / 3;
        terms[0] += 2 * probability;
        total += probability;
    }
    for (double& term : terms)
        term /= total;

    const double radius = getSpectrumRadius(false);
    remainder.recurrence = Recurrence::Chebyshev;
    remainder.sweeps = makeClenshawSweeps(terms, 2 / (radius * gain)); // the weights include the gain
    taps = computeChebyshevCoefficients(iterations - remainder.getSweepCount(), radius, isDouble);
    for (double& tap : taps)
        tap /= 2;
}

int computeSupportRadius(int iterations, bool isDouble)
{
    // A polynomial of degree k in the iteration has a radius of k.
    return static_cast<int>(
               computeChebyshevCoefficients(iterations, getSpectrumRadius(true), isDouble).size()) -
           1;
}

} // namespace cv::ftdsp::mask_blur
