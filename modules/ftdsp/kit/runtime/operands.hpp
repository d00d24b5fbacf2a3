// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_KIT_OPERANDS_HPP
#define OPENCV_FTDSP_KIT_OPERANDS_HPP

// Moves operands between registers and the program's variables or vector memory.

#include "../include/m7002_runtime.hpp"
#include "board.hpp"

namespace cv::ftdsp::kit {

//! An operand of one register leaves the second one zero.
m7002::RegisterPair readOperand(Board& board, const Operand& operand);

void writeOperand(Board& board, const Operand& operand, const m7002::RegisterPair& value,
                  unsigned laneMask = m7002::kAllLanes);

} // namespace cv::ftdsp::kit

#endif
