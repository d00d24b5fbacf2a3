// SPDX-License-Identifier: Apache-2.0

#include "report.hpp"

#include <cstdio>
#include <cstring>

namespace cv::ftdsp::kit {

void printReport(const M7002Report& report, const M7002Model& model)
{
    const auto printRow = [&](const char* name, int64 count, int slotCount, const char* denominator) {
        const double capacity = static_cast<double>(std::max<int64>(1, report.cycles * slotCount));
        std::fprintf(stderr, "%-24s%12lld  %5.1f%% of %s\n", name, static_cast<long long>(count),
                     100 * static_cast<double>(count) / capacity, denominator);
    };
    std::fflush(stdout);
    std::fprintf(stderr,
                 "%-24s%12lld  (DMA: %g bytes per cycle after %d cycles; scalar DDR access: %d cycles)\n",
                 "modeled cycles", static_cast<long long>(report.cycles), model.dmaBytesPerCycle,
                 model.dmaStartupCycles, model.scalarAccessCycles);
    printRow("scalar DDR accesses", report.scalarCycles, 1, "cycles");
    printRow("latency stalls", report.latencyStallCycles, 1, "cycles");
    printRow("DMA stalls", report.dmaStallCycles, 1, "cycles");
    printRow("DMA bus busy", report.dmaBusyCycles, 1, "cycles");
    printRow("multiply-add operations", report.macOps, 3, "slots");
    printRow("bit operations", report.bitOps, 1, "slots");
    printRow("loads and stores", report.loadStoreOps, 2, "slots");
    std::fprintf(stderr, "%-24s%12lld\n%-24s%12lld\n", "DMA bytes", static_cast<long long>(report.dmaBytes),
                 "peak vmalloc bytes", static_cast<long long>(report.amPeakBytes));
}

void writeTrace(const std::vector<m7002::Activity>& activities, const char* path)
{
    const char* trackNames[] = {"compute", "DMA read", "DMA write"}; // indexed by Activity::Kind
    std::string json =
        R"({"displayTimeUnit":"ns","traceEvents":[)"
        R"json({"ph":"M","pid":1,"name":"process_name","args":{"name":"FT-M7002 (modeled)"}})json";
    for (int kind = 0; kind < std::ssize(trackNames); ++kind)
        json += format(",\n"
                       R"({"ph":"M","pid":1,"tid":%d,"name":"thread_name","args":{"name":"%s"}})",
                       kind + 1, trackNames[kind]);
    for (const m7002::Activity& activity : activities)
        json += format(",\n"
                       R"({"ph":"X","pid":1,"tid":%d,"name":"%s","ts":%llde-3,"dur":%llde-3})",
                       activity.kind + 1, trackNames[activity.kind], static_cast<long long>(activity.begin),
                       static_cast<long long>(activity.end - activity.begin));
    json += "]}\n";

    FILE* file = std::fopen(path, "w");
    const bool isWritten = file && std::fputs(json.c_str(), file) >= 0;
    if (!file || std::fclose(file) != 0 || !isWritten)
        CV_Error_(Error::StsError, ("cannot write the trace to '%s': %s", path, std::strerror(errno)));
}

} // namespace cv::ftdsp::kit
