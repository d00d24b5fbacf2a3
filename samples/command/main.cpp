// SPDX-License-Identifier: Apache-2.0

// The ftdsp command. doc/command.md is its manual.

#include "io/staged_file.hpp"
#include "pipeline/run_operation.hpp"
#include "subcommands/subcommands.hpp"
#include "terminal.hpp"

#include <opencv2/ftdsp/target.hpp>

#include <cstdio>
#include <cstring>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace command {
namespace {

void runSubcommand(const Options& options)
{
    switch (options.subcommand)
    {
    case Subcommand::Info: printInfo(options); break;
    case Subcommand::Blur: runOperation(options, makeBlur); break;
    case Subcommand::BlurMask: runOperation(options, makeBlurMask); break;
    case Subcommand::Sobel: runOperation(options, makeSobel); break;
    case Subcommand::Edges: runOperation(options, makeEdges); break;
    case Subcommand::Slope: runOperation(options, makeSlope); break;
    }
}

void runCommand(const Options& options)
{
#ifdef __GLIBC__
    // Each window reuses the pages of the last one, instead of mapping new ones and faulting them in.
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, INT_MAX);
#endif
    installSignalHandlers();
    if (options.target)
        cv::ftdsp::setTarget(static_cast<cv::ftdsp::Target>(*options.target));
    runSubcommand(options);
    flushMessages();
    if (const int64_t cycleCount = cv::ftdsp::getStats().cycles)
        printResult("modelled M7002 cycles: " + std::to_string(cycleCount));
    if (std::fflush(stdout) != 0)
        throw FileError("standard output", std::strerror(errno));
}

} // namespace
} // namespace command

int main(int argc, char** argv)
{
    try
    {
        if (const std::optional<command::Options> options = command::parseCommandLine(argc, argv))
            command::runCommand(*options);
        return 0;
    }
    catch (const cv::Exception& error)
    {
        command::printError(error.err);
    }
    catch (const std::bad_alloc&)
    {
        command::printError("out of memory; pass a smaller --memory");
    }
    catch (const std::exception& error)
    {
        command::printError(command::hideStagingPaths(error.what()));
    }
    return 1;
}
