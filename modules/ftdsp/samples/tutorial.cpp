// SPDX-License-Identifier: Apache-2.0

// The code of the tutorial.

#include <opencv2/ftdsp.hpp>
#include <opencv2/imgproc.hpp>

#include <iostream>

int main()
{
    cv::Mat heights(480, 640, CV_32F);
    cv::randu(heights, 0, 100);

    //! [sobel]
    cv::ftdsp::resetStats();
    cv::Mat slope;
    cv::Sobel(heights, slope, CV_32F, 1, 0);
    std::cout << "calls that ftdsp ran: " << cv::ftdsp::getStats().handled << "\n";
    //! [sobel]

    //! [canny]
    cv::Mat gray, contours;
    heights.convertTo(gray, CV_8U);
    cv::Canny(gray, contours, 50, 150);
    //! [canny]

    //! [blur]
    cv::Mat mask = cv::Mat::zeros(heights.size(), CV_8U), flattened;
    cv::circle(mask, cv::Point(320, 240), 150, 255, cv::FILLED);
    cv::ftdsp::maskAwareGaussianBlur(heights, mask, flattened, 40);
    //! [blur]

    //! [edges]
    cv::ftdsp::setTarget(cv::ftdsp::TARGET_M7002);
    cv::Mat edges;
    cv::ftdsp::sobelEdges(flattened, edges, 50);
    std::cout << "modeled cycles: " << cv::ftdsp::getM7002Report().cycles << "\n";
    //! [edges]
    return 0;
}
