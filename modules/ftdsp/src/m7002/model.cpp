// SPDX-License-Identifier: Apache-2.0

#include "../precomp.hpp"
#include "model.hpp"

#include <mutex>

namespace cv::ftdsp {
namespace {

struct MemorySystem
{
    double dmaBytesPerCycle;
    int dmaStartupCycles, scalarAccessCycles;
};

// Low, middle and high, at 1 GHz. doc/m7002-model.md gives the basis of each value.
constexpr MemorySystem kSettings[] = {{6.4, 400, 32}, {12.8, 150, 14}, {32, 50, 6}};

std::mutex modelMutex;

M7002Model& getProcessModel()
{
    static M7002Model model;
    return model;
}

} // namespace

M7002Model::M7002Model(M7002Setting setting) : cores(2)
{
    const int index = setting;
    if (index < M7002_LOW || index > M7002_HIGH)
        CV_Error_(Error::StsBadArg,
                  ("setting is %d; it must be M7002_LOW, M7002_MIDDLE or M7002_HIGH", index));
    dmaBytesPerCycle = kSettings[index].dmaBytesPerCycle;
    dmaStartupCycles = kSettings[index].dmaStartupCycles;
    scalarAccessCycles = kSettings[index].scalarAccessCycles;
}

void m7002::checkModel(const M7002Model& model)
{
    if (model.cores != 1 && model.cores != 2)
        CV_Error_(Error::StsOutOfRange, ("cores is %d; it must be 1 or 2", model.cores));
    if (!(model.dmaBytesPerCycle >= 0.001))
        CV_Error_(Error::StsOutOfRange,
                  ("dmaBytesPerCycle is %g; it must be at least 0.001", model.dmaBytesPerCycle));
    if (model.dmaStartupCycles < 0 || model.scalarAccessCycles < 0)
        CV_Error_(Error::StsOutOfRange,
                  ("dmaStartupCycles is %d and scalarAccessCycles is %d; neither may be negative",
                   model.dmaStartupCycles, model.scalarAccessCycles));
}

void setM7002Model(const M7002Model& model)
{
    m7002::checkModel(model);
    const std::lock_guard<std::mutex> lock(modelMutex);
    getProcessModel() = model;
}

M7002Model getM7002Model()
{
    const std::lock_guard<std::mutex> lock(modelMutex);
    return getProcessModel();
}

} // namespace cv::ftdsp
