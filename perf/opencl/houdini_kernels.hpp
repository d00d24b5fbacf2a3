// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_PERF_OPENCL_HOUDINI_KERNELS_HPP
#define OPENCV_FTDSP_PERF_OPENCL_HOUDINI_KERNELS_HPP

// The two versions of Houdini's blur, written from their description in
// https://blog.csdn.net/LinerPhong/article/details/123337101. Each iteration is a blur and a write-back.

#include <opencv2/core/ocl.hpp>

namespace cv::ftdsp::houdini {

enum class Version : uchar
{
    SoftMask,  //!< Houdini's own kernels, for volumes and soft masks
    BinaryMask //!< the article's faster kernels, for one layer and a binary mask
};

//! Blurs continuous CV_32F heights in place, under a CV_32F mask. It queues the launches and does not wait.
class IteratedBlur
{
public:
    IteratedBlur(Version version, const UMat& heights, const UMat& mask);
    void run(int iterations) const;

private:
    UMat scratch_;
    ocl::Kernel blur_, writeBack_;
};

} // namespace cv::ftdsp::houdini

#endif
