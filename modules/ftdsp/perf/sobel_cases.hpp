// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_PERF_SOBEL_CASES_HPP
#define OPENCV_FTDSP_PERF_SOBEL_CASES_HPP

// The Sobel calls that opencv_perf_ftdsp and the reports time.

#include "../test/reference/sobel.hpp"

#include <ostream>

namespace cv::ftdsp::perf {

using namespace reference;

enum class Buffers
{
    Reused,
    UnalignedRoi,
    InPlace,
    Fresh //!< a new destination for each call
};

struct SobelCase
{
    Size size;
    int type;
    SobelCall call;
    Buffers buffers = Buffers::Reused;

    std::string getName() const
    {
        const char* notes[] = {"", ", ROI", ", in place", ", fresh"};
        return format("%dx%d %s to %s, ksize %d, d%d%d%s%s", size.width, size.height,
                      typeToString(type).c_str() + 3, depthToString(call.ddepth) + 3, call.ksize, call.dx,
                      call.dy, call.scale != 1 ? ", scaled" : "", notes[static_cast<int>(buffers)]);
    }
};

//! A case's images, ready to run.
struct SobelRun
{
    explicit SobelRun(const SobelCase& c) : call(c.call), fresh(c.buffers == Buffers::Fresh)
    {
        RNG rng(1);
        const bool roi = c.buffers == Buffers::UnalignedRoi;
        const Size parentSize = c.size + (roi ? Size(10, 6) : Size());
        const Rect inside(roi ? Point(3, 2) : Point(), c.size);
        src = makeRandomImage(rng, parentSize, c.type)(inside);
        dst = c.buffers == Buffers::InPlace
                  ? src
                  : Mat(parentSize, CV_MAKETYPE(call.ddepth, src.channels()))(inside);
    }

    void operator()()
    {
        if (fresh)
            dst.release();
        call(src, dst);
    }

    SobelCall call;
    bool fresh;
    Mat src, dst;
};

inline std::vector<SobelCase> listCommonSizeCases()
{
    const std::pair<int, SobelCall> kinds[] = {
        {CV_8UC1, {CV_16S, 1, 0, 3}},           {CV_8UC1, {CV_16S, 1, 0, 5}},  {CV_8UC1, {CV_16S, 1, 0, 7}},
        {CV_8UC1, {CV_16S, 1, 0, -1}},          {CV_8UC3, {CV_16S, 1, 0, 3}},  {CV_8UC1, {CV_8U, 1, 0, 3}},
        {CV_8UC1, {CV_32F, 1, 0, 3, 1 / 255.}}, {CV_8UC1, {CV_64F, 1, 0, 3}},  {CV_8UC1, {CV_64F, 1, 0, 5}},
        {CV_16UC1, {CV_32F, 1, 0, 3}},          {CV_32FC1, {CV_32F, 1, 0, 3}}, {CV_32FC1, {CV_32F, 1, 0, 5}},
        {CV_32FC1, {CV_32F, 1, 0, 7}}};
    std::vector<SobelCase> cases;
    for (const Size& size : {Size(64, 64), Size(640, 480), Size(1920, 1080), Size(3840, 2160)})
        for (auto [type, call] : kinds)
            for (int axis = 0; axis < 2; ++axis, std::swap(call.dx, call.dy))
                cases.push_back({size, type, call});
    return cases;
}

inline std::vector<SobelCase> listMixedCases()
{
    std::vector<SobelCase> cases;
    const auto addBoth = [&](Size size, Buffers buffers) {
        cases.push_back({size, CV_8UC1, {buffers == Buffers::InPlace ? CV_8U : CV_16S}, buffers});
        cases.push_back({size, CV_32FC1, {CV_32F, 0, 1}, buffers});
    };
    for (const Size& size : {Size(7, 5), Size(33, 17), Size(127, 61), Size(333, 251), Size(1001, 777),
                             Size(24, 4000), Size(5000, 9), Size(2048, 2048), Size(7680, 4320)})
        addBoth(size, Buffers::Reused);
    for (const Size& size : {Size(301, 203), Size(1283, 719)})
    {
        for (const Buffers buffers : {Buffers::UnalignedRoi, Buffers::InPlace, Buffers::Fresh})
            addBoth(size, buffers);
        const std::pair<int, SobelCall> kinds[] = {{CV_8UC2, {}},
                                                   {CV_8UC4, {CV_16S, 0, 1, 5}},
                                                   {CV_8UC1, {CV_16S, 1, 0, 7, 1 / 16.}},
                                                   {CV_8UC1, {CV_32F, 0, 1, 3, 1 / 255.}},
                                                   {CV_32FC4, {CV_32F}},
                                                   {CV_8UC1, {CV_16S, 2, 0, 3}},
                                                   {CV_8UC1, {CV_32F, 1, 1, 5}},
                                                   {CV_32FC1, {CV_32F, 0, 2, 5}},
                                                   {CV_32FC1, {CV_32F, 2, 0, 5}},
                                                   {CV_8UC1, {CV_16S, 1, 0, 1}},
                                                   {CV_32FC1, {CV_32F, 0, 1, 1}},
                                                   {CV_8UC1, {CV_32F, 1, 0, 9}},
                                                   {CV_32FC1, {CV_32F, 0, 1, 15}},
                                                   {CV_8UC1, {CV_64F, 1, 0, 31}},
                                                   {CV_16SC1, {CV_16S}},
                                                   {CV_16SC1, {CV_32F, 0, 1, 5}},
                                                   {CV_64FC1, {CV_64F}},
                                                   {CV_64FC1, {CV_64F, 0, 1, 7}}};
        for (const auto& [type, call] : kinds)
            cases.push_back({size, type, call});
    }
    return cases;
}

inline std::ostream& operator<<(std::ostream& out, const SobelCase& c)
{
    return out << c.getName();
}

} // namespace cv::ftdsp::perf

#endif
