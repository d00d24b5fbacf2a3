// SPDX-License-Identifier: Apache-2.0

#include "../precomp.hpp"

#include "instruction_set.simd.hpp"
#include "common/instruction_set.simd_declarations.hpp"

#include "opencv2/ftdsp/target.hpp"

cv::String cv::ftdsp::getInstructionSet()
{
    CV_CPU_DISPATCH(getCompiledInstructionSet, (), CV_CPU_DISPATCH_MODES_ALL);
}
