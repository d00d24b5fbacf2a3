// SPDX-License-Identifier: Apache-2.0

#include "terminal.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <mutex>
#include <utility>
#include <vector>

#include <unistd.h>

namespace command {
namespace {

using Clock = std::chrono::steady_clock;

std::mutex terminalMutex;
std::vector<std::string> messages;
size_t printedMessageCount = 0;

double stageStart = 0, stageEnd = 0, shownFraction = 0;
bool isBarVisible = false;
const Clock::time_point startTime = Clock::now();
double nextDrawSeconds = 0.2; // since startTime

void eraseBar()
{
    if (std::exchange(isBarVisible, false))
        std::fputs("\r\033[K", stderr);
}

void printHeldMessages()
{
    for (; printedMessageCount < messages.size(); ++printedMessageCount)
    {
        eraseBar();
        std::fprintf(stderr, "ftdsp: %s\n", messages[printedMessageCount].c_str());
    }
}

} // namespace

void printNote(const std::string& message)
{
    if (std::ranges::count(messages, message) == 0) // each page of a file can repeat it
        messages.push_back(message);
}

void printWarning(const std::string& message)
{
    printNote("warning: " + message);
}

void flushMessages()
{
    const std::scoped_lock lock(terminalMutex);
    eraseBar();
    printHeldMessages();
}

void printError(std::string message)
{
    std::ranges::replace(message, '\n', ' ');
    message.erase(message.find_last_not_of(' ') + 1);
    const std::scoped_lock lock(terminalMutex);
    eraseBar();
    nextDrawSeconds = INFINITY;
    std::fprintf(stderr, "ftdsp: %s\n", message.c_str());
}

void printResult(const std::string& line)
{
    const std::scoped_lock lock(terminalMutex);
    eraseBar();
    std::puts(line.c_str());
}

void beginProgressStage(double share)
{
    stageStart = stageEnd;
    stageEnd += share * (1 - stageEnd);
}

void updateProgress(double fraction)
{
    constexpr int kBarWidth = 40;
    const std::scoped_lock lock(terminalMutex);
    const double elapsedSeconds = std::chrono::duration<double>(Clock::now() - startTime).count();
    if (elapsedSeconds < nextDrawSeconds)
        return;
    nextDrawSeconds = elapsedSeconds + 0.1;
    if (!isatty(STDERR_FILENO))
        return;
    printHeldMessages();
    shownFraction = std::clamp(stageStart + fraction * (stageEnd - stageStart), shownFraction, 1.);
    const std::string bar(static_cast<size_t>(shownFraction * kBarWidth), '#');
    std::fprintf(stderr, "\r[%-*s] %3.0f%%", kBarWidth, bar.c_str(), 100 * shownFraction);
    isBarVisible = true;
}

} // namespace command
