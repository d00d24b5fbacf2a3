// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_KIT_BOARD_HPP
#define OPENCV_FTDSP_KIT_BOARD_HPP

#include "devices.hpp"
#include "diagnostics.hpp"
#include "scalar_unit.hpp"

#include "m7002/timing_model.hpp"
#include "m7002/vector_unit.hpp"

#include <cstdio>
#include <cstdlib>

namespace cv::ftdsp::kit {

//! The state of the one core that runs the program.
class Board
{
public:
    Board();

    //! Waits for all issued instructions, and returns the modeled cycles so far, including DMA stalls.
    int64 getCycleCount();

    //! Passes the latest store to a device register on to its device. A store follows its hook, so this is
    //! deferred.
    void commitRegisterWrite();

    //! Completes the run, and writes what the environment variables M7002_REPORT and M7002_TRACE ask for.
    void finish();

    BoardMemory memory;
    m7002::Core core;
    ScalarUnit scalarUnit{core};
    Devices devices;
    uintptr_t pendingRegisterAddress = 0;

    unsigned laneMask = m7002::kAllLanes;
    int shuffleMode = 0;
    m7002::VectorRegister scalarVectorRegisters{}; //!< SVR

private:
    M7002Report report_{};
    m7002::Timeline timeline_;
    m7002::CoreTimingModel timingModel_;
};

Board& getBoard();

//! Calls function(board) on behalf of the program. C code cannot handle exceptions, so a fault ends the
//! process.
template <class Function>
auto callOnBoard(Function function) noexcept
{
    try
    {
        Board& board = getBoard();
        board.commitRegisterWrite();
        return function(board);
    }
    catch (const Exception& error)
    {
        printDiagnostic("error", error.err);
        std::fflush(nullptr);
        std::_Exit(EXIT_FAILURE);
    }
}

} // namespace cv::ftdsp::kit

#endif
