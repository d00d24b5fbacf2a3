// SPDX-License-Identifier: Apache-2.0

#include "board.hpp"

#include "report.hpp"

#include <opencv2/core/utility.hpp>

namespace cv::ftdsp::kit {
namespace {

M7002Model readModelFromEnvironment()
{
    const char* value = std::getenv("M7002_SETTING");
    const std::string name = value ? value : "low";
    if (name != "low" && name != "middle" && name != "high")
        CV_Error(Error::StsBadArg, "M7002_SETTING is '" + name + "'; it must be low, middle or high");
    return M7002Model(name == "low" ? M7002_LOW : name == "middle" ? M7002_MIDDLE : M7002_HIGH);
}

} // namespace

Board::Board()
    : core(memory, readModelFromEnvironment()),
      timingModel_(core, 0, report_, std::getenv("M7002_TRACE") ? &timeline_ : nullptr)
{
    m7002::Core::setCurrent(&core);
    // Without a handler, some builds of OpenCV print an exception before callOnBoard does.
    redirectError([](int, const char*, const char*, const char*, int, void*) { return 0; });
}

int64 Board::getCycleCount()
{
    return m7002::CoreTimingModel::arbitrateBus({&timingModel_, 1});
}

void Board::commitRegisterWrite()
{
    if (const uintptr_t address = std::exchange(pendingRegisterAddress, 0))
        devices.writeRegister(address, *toPointer<uint32_t>(address));
}

void Board::finish()
{
    core.checkDmaIdle();
    report_.cycles = getCycleCount();
    report_.amPeakBytes = static_cast<int64>(memory.getPeakHeapBytes());
    timingModel_.addCounts();
    if (const char* value = std::getenv("M7002_REPORT"); value && std::string_view(value) == "1")
        printReport(report_, core.model);
    if (const char* path = std::getenv("M7002_TRACE"))
        writeTrace(timeline_.activities, path);
}

Board& getBoard()
{
    static Board& board = *new Board; // must outlive the destructors of the program's global vectors
    return board;
}

} // namespace cv::ftdsp::kit
