// SPDX-License-Identifier: Apache-2.0

#include "../precomp.hpp"
#include "filter_stages.hpp"

namespace cv::ftdsp {
namespace {

//! What one stage computes for one filter.
struct FilterStep
{
    SeparableParameters parameters;
    int sumDepth;
    bool maySumRowsFirst = true, maySumColumnsFirst = false; //!< in a kernel for both axes
};

//! A stage that runs one kernel per filter on each plane.
struct FilterBank
{
    struct Member
    {
        const Kernel* kernel;
        SeparableParameters parameters;
    };

    Member members[2];
    int memberCount, planeCount;
    bool sharesInput; //!< whether all filters read the same planes, or each its own
};

void runFilterBank(const Band& band, const void* parameters)
{
    const auto& bank = *static_cast<const FilterBank*>(parameters);
    Band planeBand = band;
    for (int plane = 0; plane < bank.planeCount; ++plane)
        for (int i = 0; i < bank.memberCount; ++i)
        {
            const int dstPlane = i * bank.planeCount + plane;
            planeBand.src.rows = band.src.rows + (bank.sharesInput ? plane : dstPlane) * band.src.planeStep;
            planeBand.dst.rows = band.dst.rows + dstPlane * band.dst.planeStep;
            bank.members[i].kernel->run(planeBand, &bank.members[i].parameters);
        }
}

AxisShape getAxisShape(const Taps* taps)
{
    if (!taps)
        return {};
    return {static_cast<schar>(taps->radius), taps->symmetry, taps->weights[taps->radius] == 1};
}

const Kernel* findKernel(const Pipeline& pipeline, const FilterStep& step, int dstDepth)
{
    const SeparableParameters& p = step.parameters;
    const KernelShape actual{.srcDepth = static_cast<uchar>(pipeline.getDepth()),
                             .sumDepth = static_cast<uchar>(step.sumDepth),
                             .dstDepth = static_cast<uchar>(dstDepth),
                             .row = getAxisShape(p.row),
                             .column = getAxisShape(p.column),
                             .isScaled = p.scale != 1 || p.delta != 0};
    for (const SeparableEntry& entry : getSeparableKernels(pipeline.target))
        if (entry.shape.accepts(actual) &&
            (entry.shape.sumsColumnsFirst ? step.maySumColumnsFirst : step.maySumRowsFirst))
            return &entry.kernel;
    return nullptr;
}

//! Appends stages for `filterCount` filters on each of the pipeline's present planes.
class StageBuilder
{
public:
    StageBuilder(Pipeline& pipeline, int filterCount)
        : pipeline_(pipeline), filterCount_(filterCount), planeCount_(pipeline.getPlaneCount())
    {}

    //! Appends one stage that computes getStep(filterIndex), if the table has a kernel for every filter.
    template <class GetStep>
    bool tryAppend(const GetStep& getStep, int dstDepth)
    {
        FilterBank bank;
        Kernel combined{.run = runFilterBank,
                        .radius = {},
                        .lanes = 1,
                        .blockRowCount = 1,
                        .dstDepth = dstDepth,
                        .canExtrapolate = true};
        for (int i = 0; i < filterCount_; ++i)
        {
            const FilterStep step = getStep(i);
            const Kernel* kernel = findKernel(pipeline_, step, dstDepth);
            if (!kernel)
                return false;
            bank.members[i] = {kernel, step.parameters};
            const Taps *row = step.parameters.row, *column = step.parameters.column;
            combined.radius = {std::max(combined.radius.x, row ? row->radius * row->dilation : 0),
                               std::max(combined.radius.y, column ? column->radius : 0)};
            combined.canExtrapolate &= kernel->canExtrapolate;
            combined.lanes = std::max(combined.lanes, kernel->lanes);
            combined.blockRowCount = std::max(combined.blockRowCount, kernel->blockRowCount);
        }
        if (filterCount_ * planeCount_ == 1)
        {
            Stage& stage = pipeline_.append(*bank.members[0].kernel, 1, bank.members[0].parameters);
            stage.kernel.radius = combined.radius;
            return true;
        }
        bank.memberCount = filterCount_;
        bank.planeCount = planeCount_;
        bank.sharesInput = pipeline_.getPlaneCount() == planeCount_;
        pipeline_.append(combined, filterCount_ * planeCount_, bank);
        return true;
    }

    template <class GetStep>
    void append(const GetStep& getStep, int dstDepth)
    {
        if (!tryAppend(getStep, dstDepth))
            CV_Error_(Error::StsInternal, ("the kernel table lacks a stage from depth %d to depth %d",
                                           pipeline_.getDepth(), dstDepth));
    }

private:
    Pipeline& pipeline_;
    int filterCount_, planeCount_;
};

//! Taps of radius 0 are the identity.
const Taps* getTapsOrNull(const Taps& taps)
{
    return taps.radius > 0 ? &taps : nullptr;
}

void appendScaledConversion(Pipeline& pipeline, int dstDepth, double scale, double delta)
{
    const int sumDepth = std::max({pipeline.getDepth(), dstDepth, CV_32F});
    StageBuilder(pipeline, 1)
        .append([&](int) { return FilterStep{{nullptr, nullptr, scale, delta}, sumDepth}; }, dstDepth);
}

} // namespace

void appendConversion(Pipeline& pipeline, int dstDepth)
{
    if (pipeline.getDepth() != dstDepth)
        appendScaledConversion(pipeline, dstDepth, 1, 0);
}

void appendFilters(Pipeline& pipeline, std::span<const SeparableFilter> filters, int dstDepth)
{
    const SeparableFilter& first = filters[0];
    const int realDepth = std::max(first.sumDepth, CV_32F);
    StageBuilder builder(pipeline, static_cast<int>(filters.size()));
    const auto selectAxes = [&](bool includesFirst, bool includesSecond, bool isScaled, int sumDepth) {
        return [=](int i) {
            const SeparableFilter& filter = filters[i];
            const bool includesRow = filter.filtersRowsFirst ? includesFirst : includesSecond;
            const bool includesColumn = filter.filtersRowsFirst ? includesSecond : includesFirst;
            return FilterStep{{includesRow ? getTapsOrNull(filter.row) : nullptr,
                               includesColumn ? getTapsOrNull(filter.column) : nullptr,
                               isScaled ? filter.scale : 1, isScaled ? filter.delta : 0},
                              sumDepth};
        };
    };

    // A pair of filters keeps its order, in which floating-point sums take the differences first.
    const auto selectBothAxes = [&](int i) {
        const SeparableFilter& filter = filters[i];
        FilterStep step = selectAxes(true, true, true, first.sumDepth)(i);
        step.maySumRowsFirst = filter.filtersRowsFirst || filters.size() == 1 || pipeline.getDepth() < CV_32F;
        step.maySumColumnsFirst =
            !filter.filtersRowsFirst && pipeline.getChannels() == 1 && filter.row.dilation == 1;
        return step;
    };
    if (builder.tryAppend(selectBothAxes, dstDepth))
        return;

    // At ksize 1, one axis is all there is. One axis of CV_8U fits 16 bits up to ksize 7.
    const bool hasOneAxis = std::min(first.row.radius, first.column.radius) == 0;
    const bool fitsShort = pipeline.getDepth() == CV_8U && first.column.radius <= 3 && realDepth == CV_32F;
    if (hasOneAxis ||
        !builder.tryAppend(selectAxes(true, false, false, fitsShort ? CV_16S : realDepth), realDepth))
    {
        appendConversion(pipeline, realDepth);
        if (!hasOneAxis)
            builder.append(selectAxes(true, false, false, realDepth), realDepth);
    }
    if (builder.tryAppend(selectAxes(hasOneAxis, true, true, realDepth), dstDepth))
        return;
    builder.append(selectAxes(hasOneAxis, true, false, realDepth), realDepth);
    appendScaledConversion(pipeline, dstDepth, first.scale, first.delta);
}

AxisDerivatives::AxisDerivatives(int order, int ksize, int srcDepth, bool sumsInDouble)
    : filters{{order, 0, ksize, srcDepth, sumsInDouble}, {0, order, ksize, srcDepth, sumsInDouble}}
{
    filters[0].filtersRowsFirst = srcDepth >= CV_32F || ksize > (srcDepth == CV_8U ? 7 : 3);
}

} // namespace cv::ftdsp
