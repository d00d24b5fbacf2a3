// SPDX-License-Identifier: Apache-2.0

#include "reports.hpp"

#include <CLI/CLI.hpp>

using namespace cv::ftdsp::perf;

int main(int argc, char** argv) // NOLINT(bugprone-exception-escape)
{
    const std::map<std::string, void (*)(const Options&)> reports = {
#ifdef FTDSP_WITH_OPENCL
        {"opencl", reportOpenCL},
#endif
#ifdef FTDSP_WITH_HALIDE
        {"halide", reportHalide},
#endif
        {"grid", reportSobelGrid},    {"off-grid", reportSobelOffGrid}, {"edges", reportEdges},
        {"extremes", reportExtremes}, {"callers", reportCallers},       {"blur", reportBlur},
        {"terrain", reportTerrain},   {"scaling", reportScaling},       {"paper", reportPaper}};

    CLI::App app("Compares ftdsp with OpenCV's own implementation and with its peers");
    std::vector<std::string> selected = {"grid", "off-grid", "edges", "callers", "blur"};
    Options options;
    int threads = cv::getNumThreads();
    app.add_option("reports", selected, "The reports to print")
        ->check(CLI::IsMember(reports))
        ->capture_default_str();
    app.add_option("--threads", threads, "OpenCV's thread count")->check(CLI::PositiveNumber);
    app.add_option("--filter", options.filter, "Time only the cases whose names contain this");
    app.add_option("--terrain", options.terrain, "ETOPO5, from Debian's ferret-datasets")
        ->check(CLI::ExistingFile);
    app.add_option("--output-directory,--pictures", options.outputDirectory, "The directory for pictures")
        ->check(CLI::ExistingDirectory);
    app.add_option("--photos", options.photoDirectory, "The directory samples/data of OpenCV's source")
        ->check(CLI::ExistingDirectory);
    app.add_option("--pause", options.pauseMilliseconds,
                   "Milliseconds of other work before each call of a derivative function")
        ->check(CLI::NonNegativeNumber);
    CLI11_PARSE(app, argc, argv);

    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    cv::setNumThreads(threads);
    for (const std::string& name : selected)
    {
        std::printf("\n## %s: OpenCV %s, IPP %s, %d thread(s)\n", name.c_str(),
                    cv::getVersionString().c_str(), cv::ipp::useIPP() ? "on" : "off", threads);
        reports.at(name)(options);
    }
    return 0;
}
