// SPDX-License-Identifier: Apache-2.0

// Stands for another version of OpenCV, whose arrays the module must never look into.

namespace cv {

class _InputArray
{};
class _OutputArray
{};

int lastKsize = 0;

int getVersionMajor()
{
    return 3;
}

void Sobel(const _InputArray&, const _OutputArray&, int, int, int, int ksize, double, double, int)
{
    lastKsize = ksize;
}

} // namespace cv

extern "C" int callSobel()
{
    cv::Sobel({}, {}, -1, 1, 0, 5, 1, 0, 4);
    return cv::lastKsize;
}
