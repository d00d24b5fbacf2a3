// SPDX-License-Identifier: Apache-2.0

#include "../../../precomp.hpp"
#include "conversions.hpp"

#include "../conversion_kernels.hpp"
#include "../setup_kernels.hpp"

#include <mutex>

namespace cv::ftdsp::mask_blur::m7002 {
namespace {

constexpr size_t kBlockArea = size_t{kBlockWidth} * kBlockHeight, kPlaneStep = kBlockWidth * sizeof(float);

//! Allocates a block of `image` in vector memory, unless the image is empty.
PixelRows allocateBlock(const Mat& image)
{
    return {.data = image.data ? vmalloc<uchar>(kBlockArea * image.elemSize()) : nullptr,
            .step = image.data ? kBlockWidth * image.elemSize() : 0};
}

} // namespace

class Conversions::LoadStage
{
public:
    LoadStage(const Conversions& owner, State& state, std::mutex& mutex)
        : owner_(owner), state_(state), mutex_(mutex)
    {
        for (BufferSet& set : sets_)
        {
            set.input.mask = allocateBlock(owner.mask_);
            set.input.valid = allocateBlock(owner.valid_);
            set.weight = vmalloc<float>(kBlockArea);
            for (int c = 0; c < channelCount_; ++c)
            {
                set.input.channels[c] = allocateBlock(owner.channels_[c]);
                set.values[c] = vmalloc<float>(kBlockArea);
            }
        }
    }

    Transfer load(int64 index, int setIndex) const
    {
        const InputBlock& input = sets_[setIndex].input;
        Transfer last;
        const auto loadImage = [&](const Mat& image, PixelRows buffer) {
            if (image.data)
                last = startLoad(image, getFullBlock(index), buffer.data, buffer.step);
        };
        loadImage(owner_.mask_, input.mask);
        loadImage(owner_.valid_, input.valid);
        for (int c = 0; c < channelCount_; ++c)
            loadImage(owner_.channels_[c], input.channels[c]);
        return last;
    }

    void compute(int64 index, int setIndex) const
    {
        const BufferSet& set = sets_[setIndex];
        const Size size = getFullBlock(index).size();
        const SourceFlags flags = owner_.table_.loadBlock(set.input, channelCount_, owner_.job_.gain,
                                                          set.values, set.weight, kBlockWidth, size);
        state_.isBlockActive[0][index] = measureRange(set.weight, size).high > 0;
        for (int c = 0; c < channelCount_; ++c)
        {
            const ValueRange range = owner_.job_.iterations > kMaxJacobiIterations
                                         ? measureRange(set.values[c], size)
                                         : ValueRange();
            const std::scoped_lock lock(mutex_);
            state_.channels[c].range.merge(range);
            state_.flags.merge(flags);
        }
    }

    Transfer store(int64 index, int setIndex) const
    {
        const BufferSet& set = sets_[setIndex];
        const Rect block = owner_.getBlock(index);
        const int offset = kBlockWidth - block.width;
        for (int c = 0; c < channelCount_; ++c)
            startStore(set.values[c] + offset, kPlaneStep, state_.channels[c].source, block);
        return startStore(set.weight + offset, kPlaneStep, state_.weight, block);
    }

private:
    struct BufferSet
    {
        InputBlock input;
        float *weight, *values[kMaxChannels];
    };

    //! Extends the last block of a row to the left, so that every lane holds a pixel.
    Rect getFullBlock(int64 index) const
    {
        const Rect block = owner_.getBlock(index);
        return {block.br().x - kBlockWidth, block.y, kBlockWidth, block.height};
    }

    ValueRange measureRange(const float* values, Size size) const
    {
        using V = ft_vector<float>;
        FloatVector lows = vec_svbcast<FloatVector>(INFINITY), highs = vec_svbcast<FloatVector>(-INFINITY);
        accumulateRange(values, size.area(), lows, highs);
        vec_st(lows, 0, rangeLanes_);
        vec_st(highs, kBlockWidth, rangeLanes_);
        V low = vec_ld(0, rangeLanes_), high = vec_ld(kBlockWidth, rangeLanes_);
        for (int i = V::lanes; i < kBlockWidth; i += V::lanes)
        {
            low = vec_min(low, vec_ld(i, rangeLanes_));
            high = vec_max(high, vec_ld(kBlockWidth + i, rangeLanes_));
        }
        vec_st(low, 0, rangeLanes_);
        vec_st(high, kBlockWidth, rangeLanes_);
        chargeScalar(2 * int64{V::lanes}); // the scalar unit reads the lanes one by one
        return reduceRange(rangeLanes_, rangeLanes_ + kBlockWidth, V::lanes);
    }

    const Conversions& owner_;
    State& state_;
    std::mutex& mutex_;
    const int channelCount_ = owner_.job_.src.channels();
    float* const rangeLanes_ = vmalloc<float>(2 * size_t{kBlockWidth});
    BufferSet sets_[2]{};
};

//! Writes one channel.
class Conversions::StoreStage
{
public:
    struct Images
    {
        const Mat &src, &dst, &values, &weight;
        const ValueRange* range;
    };

    StoreStage(const Conversions& owner, const Images& images) : owner_(owner), images_(images)
    {
        for (BufferSet& set : sets_)
            set = {.pixels = allocateBlock(images.src),
                   .values = vmalloc<float>(kBlockArea),
                   .weight = vmalloc<float>(kBlockArea)};
    }

    Transfer load(int64 index, int setIndex) const
    {
        const BufferSet& set = sets_[setIndex];
        const Rect block = owner_.getBlock(index);
        startLoad(images_.values, block, set.values, kPlaneStep);
        startLoad(images_.weight, block, set.weight, kPlaneStep);
        return startLoad(images_.src, block, set.pixels.data, set.pixels.step);
    }

    void compute(int64 index, int setIndex) const
    {
        const BufferSet& set = sets_[setIndex];
        owner_.table_.storeResult(set.values, set.weight, kBlockWidth, images_.range, set.pixels, set.pixels,
                                  Size(kBlockWidth, owner_.getBlock(index).height));
    }

    Transfer store(int64 index, int setIndex) const
    {
        const PixelRows& pixels = sets_[setIndex].pixels;
        return startStore(pixels.data, pixels.step, images_.dst, owner_.getBlock(index));
    }

private:
    struct BufferSet
    {
        PixelRows pixels;
        float *values, *weight;
    };

    const Conversions& owner_;
    const Images images_;
    BufferSet sets_[2]{};
};

Conversions::Conversions(Chip& chip, const BlurJob& job)
    : chip_(chip), job_(job), planeSize_(job.src.cols, job.src.rows)
{
    const auto hasWholeWords = [](const Mat& image) {
        return !image.data || image.cols * image.elemSize1() % kDmaAlignment == 0;
    };
    if (job.src.cols < kBlockWidth || !hasWholeWords(job.src) || !hasWholeWords(job.mask) ||
        !hasWholeWords(job.valid))
        planeSize_.width = static_cast<int>(alignSize(job.src.cols, kBlockWidth));

    Mat mask = job.mask, valid = job.valid;
    if (mask.depth() == CV_64F)
    {
        job.mask.convertTo(mask, CV_32F);
        chargeRepacking();
    }
    if (valid.depth() == CV_64F)
    {
        valid = Mat(abs(job.valid) > 0);
        chargeRepacking();
    }
    mask_ = getDmaReadyChannel(mask, 0);
    valid_ = getDmaReadyChannel(valid, 0);
    for (int c = 0; c < job.src.channels(); ++c)
        channels_[c] = getDmaReadyChannel(job.src, c);
    table_ = makeConversionTable<FloatVector>(job.src.depth(), mask_, valid_);
}

bool Conversions::load(State& state, ProgressReporter& progress) const
{
    std::mutex mutex;
    state.isBlockActive.create(getBlockGrid().getCounts());
    return runStage(chip_, getBlockGrid().getTileCount(), 2. * kBlockArea * job_.src.channels(), progress,
                    [&] { return LoadStage(*this, state, mutex); });
}

void Conversions::store(const State& state, int copyIndex, Recurrence recurrence) const
{
    const BlurProgress noCallback;
    ProgressReporter noProgress(noCallback, 0);
    const bool isDirect = isDmaReady(job_.dst);
    const Mat result = isDirect ? job_.dst : Mat(planeSize_, job_.dst.depth());
    for (int c = 0; c < job_.src.channels(); ++c)
    {
        const State::Channel& channel = state.channels[c];
        const StoreStage::Images images{.src = channels_[c],
                                        .dst = result,
                                        .values = channel.values[copyIndex],
                                        .weight = state.weight,
                                        .range = recurrence == Recurrence::Jacobi ? nullptr : &channel.range};
        runStage(chip_, getBlockGrid().getTileCount(), kBlockArea, noProgress,
                 [&] { return StoreStage(*this, images); });
        if (isDirect)
            continue;
        Mat dst = job_.dst;
        insertChannel(result.colRange(0, dst.cols), dst, c);
        chargeRepacking();
    }
}

bool Conversions::isDmaReady(const Mat& image) const
{
    return image.channels() == 1 && image.cols == planeSize_.width && isWordAligned(image);
}

Mat Conversions::getDmaReadyChannel(const Mat& image, int channel) const
{
    if (!image.data || isDmaReady(image))
        return image;
    // Repeating the last column leaves the range and the SourceFlags unchanged.
    Mat extracted, padded;
    extractChannel(image, extracted, channel);
    copyMakeBorder(extracted, padded, 0, 0, 0, planeSize_.width - image.cols, BORDER_REPLICATE);
    chargeRepacking();
    return padded;
}

void Conversions::chargeRepacking() const
{
    chip_.run([&](int) { chargeScalar(2 * static_cast<int64>(job_.src.total()) / chip_.cores()); });
}

} // namespace cv::ftdsp::mask_blur::m7002
