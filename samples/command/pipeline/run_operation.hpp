// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_PIPELINE_RUN_OPERATION_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_PIPELINE_RUN_OPERATION_HPP

#include "operation.hpp"

namespace command {

//! Applies the operation that `makeOperation` returns to each page of the input, and replaces the output.
void runOperation(const Options& options, OperationFactory makeOperation);

} // namespace command

#endif
