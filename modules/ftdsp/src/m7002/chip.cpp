// SPDX-License-Identifier: Apache-2.0

#include "../precomp.hpp"
#include "chip.hpp"

#include "model.hpp"
#include "timing_model.hpp"
#include "vector_memory.hpp"

namespace cv::ftdsp::m7002 {
namespace {

thread_local Timeline* currentTimeline = nullptr;

//! Returns the program's exception, if any, because parallel_for_ may keep only an exception's text.
std::exception_ptr runOnCore(Core& core, int coreIndex, const std::function<void(int)>& program)
{
    std::exception_ptr failure;
    Core* const previous = Core::setCurrent(&core);
    try
    {
        program(coreIndex);
        core.checkDmaIdle();
    }
    catch (...)
    {
        failure = std::current_exception();
    }
    Core::setCurrent(previous);
    return failure;
}

} // namespace

Timeline::Timeline() : previous_(std::exchange(currentTimeline, this)) {}

Timeline::~Timeline()
{
    currentTimeline = previous_;
}

Chip::Chip(const M7002Model& model) : model_(model)
{
    checkModel(model);
    for (int i = 0; i < model.cores; ++i)
        memories_.push_back(std::make_unique<VectorMemory>());
}

Chip::~Chip() = default;

void Chip::run(const std::function<void(int)>& program)
{
    std::deque<Core> runningCores;
    for (const auto& memory : memories_)
    {
        memory->freeAll();
        runningCores.emplace_back(*memory, model_);
    }
    std::vector<std::exception_ptr> failures(cores());
    parallel_for_(Range(0, cores()), [&](const Range& range) {
        for (int i = range.start; i < range.end; ++i)
            failures[i] = runOnCore(runningCores[i], i, program);
    });
    for (const std::exception_ptr& failure : failures)
        if (failure)
            std::rethrow_exception(failure);

    std::vector<CoreTimingModel> timingModels;
    timingModels.reserve(cores());
    for (int i = 0; i < cores(); ++i)
        timingModels.emplace_back(runningCores[i], i, report_, currentTimeline);
    report_.cycles = CoreTimingModel::arbitrateBus(timingModels);
    for (int i = 0; i < cores(); ++i)
    {
        timingModels[i].addCounts();
        report_.amPeakBytes =
            std::max(report_.amPeakBytes, static_cast<int64>(memories_[i]->getAllocatedBytes()));
    }
}

} // namespace cv::ftdsp::m7002
