// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_PERF_BLUR_CASES_HPP
#define OPENCV_FTDSP_PERF_BLUR_CASES_HPP

// The blur calls that opencv_perf_ftdsp and the reports time.

#include "../test/reference/blur.hpp"

#include <ostream>

namespace cv::ftdsp::perf {

using namespace reference;

struct BlurCase
{
    int side, iterations, type;
    MaskKind mask;
    enum Data : uchar
    {
        Noise,
        InvalidPixels, //!< one pixel in a thousand is NaN
        Decaying       //!< a spot on a background of 0, whose tails decay to denormals
    } data = Noise;

    std::string name() const
    {
        const char* masks[] = {"no mask", "disc", "speckled mask", "soft mask", "noisy mask", "2% mask"};
        const char* notes[] = {"", ", invalid pixels", ", denormals"};
        return format("%dx%d %s, %s%s, N=%d", side, side, typeToString(type).c_str() + 3,
                      masks[static_cast<int>(mask)], notes[data], iterations);
    }

    BlurCall make() const
    {
        RNG rng(1);
        const Size size(side, side);
        BlurCall call{makeRandomImage(rng, size, type), makeMask(mask, size, rng), iterations};
        if (data == InvalidPixels)
            call.src.setTo(NAN, makeRandomImage(rng, size, CV_16U) < 66);
        if (data == Decaying)
            makeMask(MaskKind::Spot, size, rng).convertTo(call.src, type);
        return call;
    }
};

inline std::vector<BlurCase> getBlurCases()
{
    constexpr MaskKind disc = MaskKind::Disc, none = MaskKind::None;
    return {{16, 1, CV_32F, disc},
            {16, 1, CV_8U, disc},
            {100, 1, CV_32F, disc},
            {600, 1, CV_32F, disc},
            {600, 1, CV_8U, disc},
            {200, 3, CV_32F, disc},
            {2048, 1, CV_32F, disc},
            {2048, 1, CV_8U, disc},
            {2048, 10, CV_32F, disc},
            {2048, 10, CV_32F, none},
            {4096, 10, CV_32F, disc},
            {2048, 10, CV_8UC3, disc},
            {1024, 1000, CV_32F, disc},
            {1024, 1000, CV_32F, none},
            {4096, 1000, CV_32F, disc},
            {4096, 1000, CV_32F, none},
            {4096, 1000, CV_32F, MaskKind::Spot},
            {1024, 1000, CV_32F, MaskKind::Smooth},
            {1024, 1000, CV_32F, disc, BlurCase::InvalidPixels},
            {1024, 1000, CV_32F, none, BlurCase::Decaying},
            {1024, 1000, CV_16U, disc},
            {1024, 1000, CV_64F, disc},
            {1024, 1000, CV_8UC3, disc},
            {512, 500000, CV_32F, disc},
            {512, 500000, CV_32F, none}};
}

inline std::ostream& operator<<(std::ostream& out, const BlurCase& c)
{
    return out << c.name();
}

} // namespace cv::ftdsp::perf

#endif
