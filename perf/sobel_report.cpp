// SPDX-License-Identifier: Apache-2.0

#include "reports.hpp"

namespace cv::ftdsp::perf {
namespace {

template <class From, class To>
CV_ALWAYS_INLINE void convertElements(const Mat& src, const Mat& dst, Range rows)
{
    const From* from = src.ptr<From>(rows.start);
    To* to = const_cast<To*>(dst.ptr<To>(rows.start));
    const size_t count = size_t{1} * rows.size() * src.cols * src.channels();
    for (size_t i = 0; i < count; ++i)
        to[i] = static_cast<To>(from[i]);
}

#if defined(__x86_64__) && !defined(__clang__)
__attribute__((target_clones("arch=x86-64-v4", "avx2", "default")))
#endif
void convertRows(const Mat& src, const Mat& dst, Range rows)
{
    if (src.depth() == CV_32F)
        convertElements<float, float>(src, dst, rows);
    else if (src.depth() == CV_16U)
        convertElements<ushort, float>(src, dst, rows);
    else if (dst.depth() == CV_8U)
        convertElements<uchar, uchar>(src, dst, rows);
    else if (dst.depth() == CV_16S)
        convertElements<uchar, short>(src, dst, rows);
    else if (dst.depth() == CV_32F)
        convertElements<uchar, float>(src, dst, rows);
    else
        convertElements<uchar, double>(src, dst, rows);
}

//! The copy baseline: one pass that only converts the source to the destination, with ordinary stores.
void convertOnly(const Mat& src, const Mat& dst, int stripes)
{
    if (stripes == 1)
        convertRows(src, dst, Range(0, src.rows));
    else
        parallel_for_(Range(0, src.rows), [&](const Range& rows) { convertRows(src, dst, rows); }, stripes);
}

void printCases(const std::vector<SobelCase>& cases, const Options& options, bool withCopyBaseline)
{
    printHeader(std::string("Case | OpenCV, us | ftdsp, us | Speed-up") +
                (withCopyBaseline ? " | Copy, us | ftdsp / copy" : ""));
    GeometricMean speedUps, copySpeedUps;
    for (const SobelCase& c : cases)
    {
        if (!options.matchesFilter(c.getName()))
            continue;
        SobelRun run(c);
        std::vector<Work> candidates = {runOnOpenCV(std::ref(run)), std::ref(run)};
        if (withCopyBaseline)
            for (const int stripes : {1, getNumThreads()})
                candidates.emplace_back([&run, stripes] { convertOnly(run.src, run.dst, stripes); });
        resetStats();
        const std::vector<double> times = options.timeCandidates(candidates);
        CV_Assert(getStats().handled > 0);

        speedUps.add(times[0] / times[1]);
        std::printf("| %s | %.2f | %.2f | %.2f |", c.getName().c_str(), 1e6 * times[0], 1e6 * times[1],
                    times[0] / times[1]);
        if (withCopyBaseline)
        {
            const double copy = std::min(times[2], times[3]);
            copySpeedUps.add(times[0] / copy);
            std::printf(" %.2f | %.2f |", 1e6 * copy, times[1] / copy);
        }
        std::puts("");
    }
    std::printf("\nGeometric mean %.2fx; minimum %.2fx.", speedUps.getValue(), speedUps.minimum);
    if (withCopyBaseline)
        std::printf(" The copy baseline's mean is %.2fx.", copySpeedUps.getValue());
    std::puts("");
}

} // namespace

void reportSobelGrid(const Options& options)
{
    printCases(listCommonSizeCases(), options, true);
}

void reportSobelOffGrid(const Options& options)
{
    printCases(listMixedCases(), options, false);
}

} // namespace cv::ftdsp::perf
