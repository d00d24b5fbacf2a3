// SPDX-License-Identifier: Apache-2.0

// A program that knows nothing of ftdsp.

#include <opencv2/imgproc.hpp>

#include <iostream>

int main()
{
    uchar pixels[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    cv::Mat dx;
    cv::Sobel(cv::Mat(3, 3, CV_8U, pixels), dx, CV_16S, 1, 0);
    std::cout << dx.at<short>(1, 1) << "\n";
    return 0;
}
