// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_BLUR_HPP
#define OPENCV_FTDSP_BLUR_HPP

#include "opencv2/core.hpp"

#include <functional>

namespace cv {
namespace ftdsp {

//! @addtogroup ftdsp_blur
//! @{

/** @brief Blurs each pixel as strongly as a mask specifies, like Houdini's mask-aware heightfield blur.

One iteration updates every pixel, from the previous iteration's values, by

    x += m * m * (mean - x)

where `m` is the mask clamped to [0, 1] and `mean` is over the valid pixels of the 3x3 window. The time grows
with the square root of the number of iterations.

A pixel with mask 0 is copied unchanged and contributes to its neighbors' means. A pixel is invalid if
@p valid is 0 there or a channel of @p src is not finite; it is copied unchanged and excluded from every mean.

The error against that loop in double precision is at most 5e-6 x M, or 1e-11 x M for CV_64F, plus the final
rounding. M is the largest magnitude in the pixel's 8-connected region of valid pixels with a non-zero mask,
and in the valid pixels adjacent to that region. The result stays in the range of the input.

A UMat destination selects OpenCL.

@param src CV_8U, CV_16U, CV_16S, CV_32F or CV_64F, with 1 to 4 channels. Pixels outside a ROI are not read.
@param mask One channel, the size of @p src. CV_8U and CV_Bool are binary: non-zero means 1. CV_32F and
CV_64F are soft, and NaN counts as 0. An empty mask is 1 everywhere. It may be @p src.
@param dst The result, of the size and type of @p src. It may be @p src.
@param iterations 0 to 10,000,000.
@param valid Optional, of the same types as @p mask. If one binary image is passed as both, no value from
outside it affects the pixels inside.
@param borderType BORDER_ISOLATED excludes positions outside the image from the mean. BORDER_WRAP joins
opposite edges, so that a tileable image stays tileable.
*/
CV_EXPORTS_W void maskAwareBlur(InputArray src, InputArray mask, OutputArray dst, int iterations,
                                InputArray valid = noArray(), int borderType = BORDER_ISOLATED);

/** @brief maskAwareBlur() with its width given in pixels.

An iteration adds a variance of 2/3, so this runs N = ceil(1.5 sigma^2) iterations with `m * m` scaled by
1.5 sigma^2 / N. A mask of 0.5 halves the local sigma.

@param src, mask, dst, valid, borderType As for maskAwareBlur().
@param sigma The standard deviation where the mask is 1: 0 to 2581.
*/
CV_EXPORTS_W void maskAwareGaussianBlur(InputArray src, InputArray mask, OutputArray dst, double sigma,
                                        InputArray valid = noArray(), int borderType = BORDER_ISOLATED);

/** @brief Blurs a mask layer without growing it: a pixel that is 0 stays 0.

The non-zero pixels are first averaged among themselves over @p sigma pixels. They then fade to 0 over
@p feather pixels at their boundary, so a thin feature survives a large @p sigma.

@param layer One channel of CV_8U, CV_16U, CV_16S, CV_32F or CV_64F.
@param dst The result, of the size and type of @p layer. It may be @p layer.
@param sigma The standard deviation of the average: 0 to 2581.
@param feather The standard deviation of the fade: 0 to 2581. 0 leaves a hard boundary.
*/
CV_EXPORTS_W void blurMask(InputArray layer, OutputArray dst, double sigma, double feather = 2);

/** Receives the completed fraction of the work, on the calling thread, several times per second. Returning
false cancels the call. */
typedef std::function<bool(double)> BlurProgress;

/** @brief maskAwareBlur() that reports its progress and can be canceled.
@return False if it was canceled. `dst` has then been neither written nor reallocated.
*/
CV_EXPORTS bool maskAwareBlur(InputArray src, InputArray mask, OutputArray dst, int iterations,
                              InputArray valid, const BlurProgress& progress,
                              int borderType = BORDER_ISOLATED);

/** @brief maskAwareGaussianBlur() that reports its progress and can be canceled.
@return False if it was canceled. `dst` has then been neither written nor reallocated.
*/
CV_EXPORTS bool maskAwareGaussianBlur(InputArray src, InputArray mask, OutputArray dst, double sigma,
                                      InputArray valid, const BlurProgress& progress,
                                      int borderType = BORDER_ISOLATED);

/** @brief blurMask() with the `valid`, `progress` and `borderType` of maskAwareBlur().

The layer does not fade at an invalid pixel, nor at the edge of the image.

@return False if it was canceled. `dst` has then been neither written nor reallocated.
*/
CV_EXPORTS bool blurMask(InputArray layer, OutputArray dst, double sigma, double feather, InputArray valid,
                         const BlurProgress& progress, int borderType = BORDER_ISOLATED);

/** @brief Returns the support radius of a blur in pixels, for any mask and any invalid pixels.

Windows of a raster that overlap by this much can be blurred separately, within the blur's tolerance.

@param iterations 0 to 10,000,000. For maskAwareGaussianBlur(), pass ceil(1.5 sigma^2).
@param depth The depth of the raster. CV_64F has the tightest tolerance, so its radius suits every depth.
*/
CV_EXPORTS_W int maskAwareBlurReach(int iterations, int depth = CV_64F);

/** @brief Returns the support radius of blurMask() in pixels, which is the overlap that windows need.

@param sigma, feather As for blurMask().
@param depth As for maskAwareBlurReach().
*/
CV_EXPORTS_W int getBlurMaskRadius(double sigma, double feather = 2, int depth = CV_64F);

/** @brief Converts a mask, as an image editor or a GIS saves it, to the soft mask that the blur takes.

An integer mask that holds only 0 and 1 is binary. Any other integer mask is divided by the maximum of its
depth, so 255 in CV_8U becomes 1. A floating-point mask keeps its values.

@param mask One channel of any depth.
@param dst The result, in CV_32F.
*/
CV_EXPORTS_W void convertToSoftMask(InputArray mask, OutputArray dst);

/** @brief Returns the factor that convertToSoftMask() applies, for callers that read a mask by windows.

@param depth The depth of the mask.
@param hasOnlyZeroAndOne Whether every pixel of the whole mask is 0 or 1.
*/
CV_EXPORTS_W double getMaskScale(int depth, bool hasOnlyZeroAndOne);

//! @}

} // namespace ftdsp
} // namespace cv

#endif
