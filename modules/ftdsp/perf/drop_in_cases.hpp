// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_PERF_DROP_IN_CASES_HPP
#define OPENCV_FTDSP_PERF_DROP_IN_CASES_HPP

// The calls of the drop-ins beyond Sobel that opencv_perf_ftdsp and the reports time.

#include "opencv2/imgproc.hpp"

#include <functional>
#include <ostream>

namespace cv::ftdsp::perf {

//! One picture in the forms that the cases read, and their destinations.
struct DropInImages
{
    explicit DropInImages(const Mat& colorImage) : color(colorImage)
    {
        cvtColor(color, gray, COLOR_BGR2GRAY);
        gray.convertTo(real, CV_32F);
        spatialGradient(gray, dx, dy);
    }

    Mat color, gray, real, dx, dy;
    Mat dst[5];
};

struct DropInCase
{
    std::string name;
    std::function<void(DropInImages&)> run;
};

inline std::vector<DropInCase> listDropInCases()
{
    using I = DropInImages;
    // The thresholds grow with the kernel's response to a slope.
    return {{"Canny", [](I& i) { Canny(i.gray, i.dst[0], 50, 150); }},
            {"Canny, L2", [](I& i) { Canny(i.gray, i.dst[0], 50, 150, 3, true); }},
            {"Canny, ksize 5", [](I& i) { Canny(i.gray, i.dst[0], 600, 1800, 5); }},
            {"Canny, ksize 7", [](I& i) { Canny(i.gray, i.dst[0], 8000, 24000, 7); }},
            {"Canny, 3 channels", [](I& i) { Canny(i.color, i.dst[0], 50, 150); }},
            {"Canny from dx and dy", [](I& i) { Canny(i.dx, i.dy, i.dst[0], 50, 150); }},
            {"cornerHarris, block 2", [](I& i) { cornerHarris(i.gray, i.dst[0], 2, 3, 0.04); }},
            {"cornerHarris, block 5, ksize 5, 32F", [](I& i) { cornerHarris(i.real, i.dst[0], 5, 5, 0.04); }},
            {"cornerMinEigenVal, block 3", [](I& i) { cornerMinEigenVal(i.gray, i.dst[0], 3); }},
            {"cornerMinEigenVal, block 31", [](I& i) { cornerMinEigenVal(i.gray, i.dst[0], 31); }},
            {"cornerEigenValsAndVecs, block 3", [](I& i) { cornerEigenValsAndVecs(i.gray, i.dst[0], 3, 3); }},
            {"Laplacian, 8U to 16S, ksize 3", [](I& i) { Laplacian(i.gray, i.dst[0], CV_16S, 3); }},
            {"Laplacian, 8U to 64F, ksize 1", [](I& i) { Laplacian(i.gray, i.dst[0], CV_64F); }},
            {"Laplacian, 8U to 16S, ksize 5", [](I& i) { Laplacian(i.gray, i.dst[0], CV_16S, 5); }},
            {"Laplacian, 32F, ksize 3", [](I& i) { Laplacian(i.real, i.dst[0], CV_32F, 3); }},
            {"Laplacian, 32F, ksize 7", [](I& i) { Laplacian(i.real, i.dst[0], CV_32F, 7); }},
            {"spatialGradient", [](I& i) { spatialGradient(i.gray, i.dst[0], i.dst[1]); }},
            {"Grayscale, Gaussian, Canny, Harris, Laplacian variance", [](I& i) {
                 cvtColor(i.color, i.dst[0], COLOR_BGR2GRAY);
                 GaussianBlur(i.dst[0], i.dst[1], Size(5, 5), 0);
                 Canny(i.dst[1], i.dst[2], 50, 150);
                 cornerHarris(i.dst[1], i.dst[3], 2, 3, 0.04);
                 Laplacian(i.dst[0], i.dst[4], CV_64F);
                 Scalar mean, deviation;
                 meanStdDev(i.dst[4], mean, deviation);
             }}};
}

inline std::ostream& operator<<(std::ostream& out, const DropInCase& c)
{
    return out << c.name;
}

} // namespace cv::ftdsp::perf

#endif
