// SPDX-License-Identifier: Apache-2.0

#include "../terminal.hpp"
#include "subcommands.hpp"

#include <opencv2/ftdsp/target.hpp>

namespace command {
namespace {

void printInstallation()
{
    constexpr const char* kTargetNames[] = {"none", "host", "m7002"};
    printResult(cv::format("ftdsp %s\nOpenCV: %s\nGDAL: %s\ntarget: %s\nthreads: %d\nCPU: %s", FTDSP_VERSION,
                           cv::getVersionString().c_str(), GDALVersionInfo("RELEASE_NAME"),
                           kTargetNames[cv::ftdsp::getTarget()], cv::getNumThreads(),
                           cv::getCPUFeaturesLine().c_str()));
}

void printProperties(const RasterHeader& header, int pageCount)
{
    const auto printIf = [](bool isPresent, const std::string& line) {
        if (isPresent)
            printResult(line);
    };
    const BandHeader& band = header.bands[0];
    printResult("format: " + header.storage.driver);
    printIf(!header.storage.compression.empty(), "compression: " + header.storage.compression);
    printIf(pageCount > 1, cv::format("pages: %d", pageCount));
    if (band.nodata)
        printResult("no-data value: " + formatSample(*band.nodata, band.type));
    printIf(band.maskBand != MaskBand::None, "mask band: yes");
    printIf(header.alphaIndex >= 0, cv::format("alpha: channel %d", header.alphaIndex));
    printIf(band.scale != 1 || band.offset != 0,
            "scale: " + formatSample(band.scale) + "\noffset: " + formatSample(band.offset));
    printIf(!band.unit.empty(), "unit: " + band.unit);
    if (header.crs && header.crs->GetName())
        printResult(std::string("CRS: ") + header.crs->GetName());
    if (const auto& transform = header.transform)
    {
        printResult("origin: " + formatSample((*transform)[0]) + " " + formatSample((*transform)[3]));
        printResult("cell size: " + formatSample(std::hypot((*transform)[1], (*transform)[4])) + "x" +
                    formatSample(std::hypot((*transform)[2], (*transform)[5])));
    }
}

} // namespace

void printInfo(const Options& options)
{
    if (options.input.empty())
    {
        printInstallation();
        return;
    }
    const Workspace workspace{{options.memoryByteCount}};
    initializeGdal(workspace.budget.getCacheByteCount());
    Page page = openPage(options.input, {options.rawSize, options.rawByteOrder});
    const int pageCount = page.pageCount;
    const bool isTransposed =
        std::exchange(page.orientation, 1) >= 5; // the statistics do not depend on the orientation
    WindowReader reader(std::move(page), {options.band, options.nodata, options.isAlphaData, false});
    const RasterHeader& header = reader.getHeader();

    std::vector<RangeAccumulator> ranges(header.bands.size());
    size_t nodataCount = 0;
    workspace.scanWindows(reader, {.pixelByteCount = 2}, [&](const Window& window, const WindowArea&) {
        cv::Mat usableInAllBands;
        for (int band = 0; band < std::ssize(ranges); ++band)
        {
            const cv::Mat usable = band == header.alphaIndex ? cv::Mat() : window.getUsable(band);
            ranges[band].addValues(window.values[band], usable);
            usableInAllBands = intersectMasks(usableInAllBands, usable);
        }
        nodataCount +=
            usableInAllBands.empty() ? 0 : usableInAllBands.total() - cv::countNonZero(usableInAllBands);
    });

    const cv::Size size = isTransposed ? cv::Size(header.size.height, header.size.width) : header.size;
    printResult(cv::format("size: %dx%d\ntype: %s\nno-data pixels: %zu", size.width, size.height,
                           describeType(header.getType(), header.bands.size()).c_str(), nodataCount));
    for (size_t band = 0; band < ranges.size(); ++band)
    {
        const SampleType type = header.bands[band].type;
        printResult(cv::format("range of channel %zu: ", band) +
                    (ranges[band].isEmpty() ? "none"
                                            : formatSample(ranges[band].low, type) + " to " +
                                                  formatSample(ranges[band].high, type)));
    }
    printProperties(header, pageCount);
}

} // namespace command
