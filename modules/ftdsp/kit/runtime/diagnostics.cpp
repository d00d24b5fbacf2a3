// SPDX-License-Identifier: Apache-2.0

#include "diagnostics.hpp"

#include "board.hpp"

#include <cstdio>
#include <execinfo.h>
#include <link.h>
#include <set>
#include <unistd.h>

namespace cv::ftdsp::kit {
namespace {

//! Returns "file:line" for each frame of the call stack that is in the program's C sources, innermost first.
std::vector<std::string> getSourceLines()
{
    void* frames[32];
    const int frameCount = backtrace(frames, std::size(frames));
    std::string addresses;
    for (int i = 0; i < frameCount; ++i)
    {
        Dl_info symbol;
        link_map* object = nullptr;
        const bool isFound = dladdr1(frames[i], &symbol, reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP);
        if (isFound && object->l_name[0] == '\0') // a return address follows its call instruction
            addresses += format(" %zx", reinterpret_cast<uintptr_t>(frames[i]) - object->l_addr - 1);
    }

    std::vector<std::string> lines;
    const std::string command = format("addr2line -e /proc/%d/exe", getpid()) + addresses;
    // NOLINTNEXTLINE(bugprone-command-processor): the command consists of constants and numbers
    FILE* output = addresses.empty() ? nullptr : popen(command.c_str(), "r");
    for (char buffer[PATH_MAX]; output && std::fgets(buffer, sizeof(buffer), output);)
    {
        std::string line = buffer;
        line.resize(std::min(line.find(" (discriminator"), line.size() - 1));
        const bool isKitHeader = line.contains(".hpp:") || line.contains("/M7002.h:");
        if (!isKitHeader && std::isdigit(static_cast<uchar>(line.back())) && !line.starts_with("??"))
            lines.push_back(line);
    }
    if (output)
        pclose(output);
    return lines;
}

} // namespace

void printDiagnostic(const char* severity, std::string message)
{
    constexpr std::string_view kEmulatorPrefix = "M7002: ";
    if (message.starts_with(kEmulatorPrefix))
        message.erase(0, kEmulatorPrefix.size());
    const std::vector<std::string> lines = getSourceLines();
    std::fflush(stdout);
    std::fprintf(stderr, "%s: %s: %s\n", lines.empty() ? "m7002" : lines[0].c_str(), severity,
                 message.c_str());
    for (size_t i = 1; i < lines.size(); ++i)
        std::fprintf(stderr, "    called from %s\n", lines[i].c_str());
}

void warnOnce(const char* kind, const std::string& message)
{
    static auto& reported = *new std::set<std::pair<const char*, uintptr_t>>; // must outlive exit handlers
    if (reported.emplace(kind, getBoard().scalarUnit.getBlockAddress()).second)
        printDiagnostic("warning", kind + (": " + message));
}

} // namespace cv::ftdsp::kit
