// SPDX-License-Identifier: Apache-2.0

#include <opencv2/ftdsp.hpp>
#include <opencv2/imgproc.hpp>

#include <iostream>

static_assert(CV_FTDSP_VERSION_MAJOR > 0 || CV_FTDSP_VERSION_MINOR >= 2, "the headers are too old");

int main()
{
    float pixels[] = {0, 3, 9};
    const cv::Mat row(1, 3, CV_32F, pixels);
    cv::Mat blurred, dx;
    cv::ftdsp::maskAwareBlur(row, cv::noArray(), blurred, 1);
    cv::Sobel(row, dx, -1, 1, 0);
    std::cout << blurred.at<float>(1) << " " << dx.at<float>(1) << " " << cv::ftdsp::getStats().handled
              << "\n";
    return 0;
}
