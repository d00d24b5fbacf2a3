// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_PERF_REPORTS_HPP
#define OPENCV_FTDSP_PERF_REPORTS_HPP

// Each report prints Markdown. doc/benchmarks.md and doc/m7002.md explain them.

#include "interleaved.hpp"

#include "../modules/ftdsp/perf/sobel_cases.hpp"

#include <opencv2/ftdsp.hpp>

#include <cstdio>

namespace cv::ftdsp::perf {

struct Options
{
    std::string filter; //!< only the cases whose names contain this
    std::string terrain = "/usr/share/ferret-vis/data/etopo5.cdf";
    std::string outputDirectory = "."; //!< receives the pictures that a report draws

    std::string photoDirectory = "."; //!< OpenCV's samples/data
    double pauseMilliseconds = 0;     //!< of other work before each call; 0 times calls back to back

    std::vector<double> timeCandidates(const std::vector<Work>& candidates) const
    {
        return pauseMilliseconds > 0 ? timeAfterPauses(candidates, pauseMilliseconds / 1000)
                                     : timeInterleaved(candidates);
    }

    bool matchesFilter(const std::string& name) const { return name.find(filter) != std::string::npos; }
};

//! Starts a table whose columns are separated by " | ".
inline void printHeader(const std::string& columns)
{
    std::printf("\n| %s |\n|", columns.c_str());
    for (auto left = std::count(columns.begin(), columns.end(), '|'); left >= 0; --left)
        std::fputs("---|", stdout);
    std::puts("");
}

void reportSobelGrid(const Options& options);
void reportSobelOffGrid(const Options& options);
void reportEdges(const Options& options);
void reportCallers(const Options& options);
void reportExtremes(const Options& options);
void reportBlur(const Options& options);
void reportTerrain(const Options& options);
void reportScaling(const Options& options);
void reportPaper(const Options& options);
void reportOpenCL(const Options& options);
void reportHalide(const Options& options);

} // namespace cv::ftdsp::perf

#endif
