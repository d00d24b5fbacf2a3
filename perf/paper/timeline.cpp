// SPDX-License-Identifier: Apache-2.0

#include "timeline.hpp"

#include <algorithm>
#include <fstream>

namespace cv::ftdsp::paper {
namespace {

using m7002::Activity;

constexpr int kWidth = 900, kLeftMargin = 110, kRightMargin = 10, kTrackHeight = 18;

//! Activities less than a third of a pixel apart are drawn as one.
std::string drawTrack(const NamedTimeline& run, Activity::Kind kind, int core, double scale, int y)
{
    std::vector<std::pair<double, double>> bars;
    for (const Activity& activity : run.activities)
    {
        if (activity.kind != kind || activity.core != core)
            continue;
        const double begin = static_cast<double>(activity.begin) * scale,
                     end = static_cast<double>(activity.end) * scale;
        if (!bars.empty() && begin - bars.back().second < 0.3)
            bars.back().second = end;
        else
            bars.emplace_back(begin, end);
    }
    const char *labels[] = {"compute", "DMA read", "DMA write"},
               *colors[] = {"#2a6fb0", "#4a9d4f", "#d9822b"};
    std::string svg = format(R"(<text x="10" y="%d">core %d %s</text><path fill="%s" d=")", y + 12, core,
                             labels[kind], colors[kind]);
    for (const auto& [begin, end] : bars)
        svg += format("M%.1f %dH%.1fv%dH%.1fz", kLeftMargin + begin, y, kLeftMargin + end, kTrackHeight - 3,
                      kLeftMargin + begin);
    return svg + "\"/>\n";
}

} // namespace

void drawTimelines(const std::vector<NamedTimeline>& runs, const std::string& path)
{
    std::string body;
    int y = 0;
    for (const NamedTimeline& run : runs)
    {
        int64 cycles = 1;
        int lastCore = 0;
        for (const Activity& activity : run.activities)
        {
            cycles = std::max(cycles, activity.end);
            lastCore = std::max(lastCore, activity.core);
        }
        body += format("<text x=\"10\" y=\"%d\" font-weight=\"bold\">%s: %lld modeled cycles</text>\n",
                       y + 22, run.name.c_str(), static_cast<long long>(cycles));
        y += 30;
        for (int core = 0; core <= lastCore; ++core)
            for (const Activity::Kind kind : {Activity::Read, Activity::Compute, Activity::Write})
                body += drawTrack(run, kind, core,
                                  (kWidth - kLeftMargin - kRightMargin) / static_cast<double>(cycles),
                                  std::exchange(y, y + kTrackHeight));
    }
    std::ofstream file(path);
    file
        << format(
               R"(<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12">)",
               kWidth, y + 10)
        << "\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n"
        << body << "</svg>\n";
    if (!file.flush())
        CV_Error(Error::StsError, "cannot write " + path);
}

} // namespace cv::ftdsp::paper
