// SPDX-License-Identifier: Apache-2.0

#include "schedule.hpp"

#include "dialect/m7002.hpp"
#include "m7002/double_buffer.hpp"

#include <opencv2/imgproc.hpp>

namespace cv::ftdsp::paper {
namespace {

using namespace m7002;

constexpr int kUnrolledLanes = 4 * kLanes;

/** Convolves each row, and writes it as a column. Run twice, this is the row pass and the column pass.
Each row of `src` is padded by the kernel's radius. */
template <class T, class Lane>
class Pass
{
public:
    Pass(const Mat_<T>& src, const Mat_<Lane>& dst, const std::vector<float>& taps, int tapStride)
        : src_(src), dst_(dst), taps_(taps), tapStride_(tapStride),
          radius_(static_cast<int>(taps.size()) / 2),
          rowStride_(static_cast<int>(alignSize(src.cols, kUnrolledLanes)) + kUnrolledLanes)
    {}

    void run(Chip& chip, Variant variant)
    {
        chip.run([&](int) {
            variant == Variant::Serial ? runSerial() : runVectorized(variant == Variant::DoubleBuffered);
        });
    }

private:
    using V = ft_vector<Lane, kUnrolledLanes>;

    void runSerial()
    {
        const auto nonzeroTapCount = static_cast<int64>(countNonZero(taps_));
        for (int y = 0; y < src_.rows; ++y)
            for (int x = 0; x < dst_.rows; ++x)
            {
                Lane sum = 0;
                for (int i = 0; i <= 2 * radius_; ++i)
                    sum += static_cast<Lane>(taps_[i]) * src_(y, x + i * tapStride_);
                dst_(x, y) = sum;
            }
        const int64 outputCount = int64{src_.rows} * dst_.rows;
        chargeScalar(outputCount * (nonzeroTapCount + 1),
                     outputCount * nonzeroTapCount); // a load and a multiply-add per tap, and a store
    }

    void runVectorized(bool isDoubleBuffered)
    {
        // The schedule splits vector memory in two. Blocks are also kept short enough for their transfers to
        // overlap.
        const int rowBytes = rowStride_ * static_cast<int>(sizeof(T) + sizeof(Lane));
        blockRowCount_ =
            std::min(divUp(src_.rows, 16), (kVectorMemoryBytes - rowStride_ * kWordBytes) / 2 / rowBytes);
        CV_Assert(blockRowCount_ > 0);
        widened_ = vmalloc<Lane>(rowStride_);
        for (int set = 0; set < 2; ++set)
        {
            srcBuffers_[set] = vmalloc<T>(size_t{1} * blockRowCount_ * rowStride_);
            dstBuffers_[set] = vmalloc<Lane>(size_t{1} * blockRowCount_ * rowStride_);
        }
        const int blockCount = divUp(src_.rows, blockRowCount_);
        if (isDoubleBuffered)
            return runDoubleBuffered(
                0, blockCount, [this](int64 i, int set) { return loadBlock(getBlockRows(i), set); },
                [this](int64 i, int set) { filterBlock(getBlockRows(i), set); },
                [this](int64 i, int set) { return storeBlock(getBlockRows(i), set); });
        for (int i = 0; i < blockCount; ++i)
        {
            dma_wait(loadBlock(getBlockRows(i), 0));
            filterBlock(getBlockRows(i), 0);
            dma_wait(storeBlock(getBlockRows(i), 0));
        }
    }

    Range getBlockRows(int64 block) const
    {
        const int first = static_cast<int>(block) * blockRowCount_;
        return {first, std::min(first + blockRowCount_, src_.rows)};
    }

    Transfer loadBlock(Range rows, int set) const
    {
        return dma_start_rectangle(src_[rows.start], src_.step, srcBuffers_[set], rowStride_ * sizeof(T),
                                   rows.size(), src_.cols * sizeof(T));
    }

    void filterBlock(Range rows, int set) const
    {
        std::vector<V> weights;
        for (int i = 0; i <= radius_; ++i)
            weights.push_back(vec_svbcast<V>(taps_[radius_ + i]));
        const bool isAntisymmetric = taps_.front() != taps_.back();
        for (ptrdiff_t y = 0; y < rows.size(); ++y)
        {
            const Lane* center = widenRow(srcBuffers_[set] + y * rowStride_) + radius_ * tapStride_;
            for (int x = 0; x < dst_.rows; x += V::lanes, vec_loop_end())
            {
                const auto weighPair = [&](int i) {
                    const V before = vec_ld<V>(x - i * tapStride_, center),
                            after = vec_ld<V>(x + i * tapStride_, center);
                    return vec_muli(isAntisymmetric ? vec_sub(before, after) : vec_add(before, after),
                                    weights[i]);
                };
                V sum = weighPair(radius_);
                for (int i = radius_ - 1; i > 0; --i)
                    sum = vec_add(sum, weighPair(i));
                vec_st(isAntisymmetric ? sum : vec_add(sum, vec_muli(vec_ld<V>(x, center), weights[0])), x,
                       dstBuffers_[set] + y * rowStride_);
            }
        }
    }

    const Lane* widenRow(const T* row) const
    {
        if constexpr (std::is_same_v<T, Lane>)
            return row;
        for (int x = 0; x < src_.cols; x += V::lanes, vec_loop_end())
            vec_st(vec_ld<V>(x, row), x, widened_);
        return widened_;
    }

    //! Transposes: the destination's gap puts each word of a row in a different row.
    Transfer storeBlock(Range rows, int set)
    {
        Transfer last;
        for (ptrdiff_t y = 0; y < rows.size(); ++y)
            last = dma_start(dstBuffers_[set] + y * rowStride_, dst_[0] + rows.start + y, dst_.rows, 1, 0,
                             dst_.step - kWordBytes);
        return last;
    }

    Mat_<T> src_;
    Mat_<Lane> dst_;
    const std::vector<float>& taps_;
    int tapStride_, radius_, rowStride_, blockRowCount_ = 0;
    T* srcBuffers_[2] = {};
    Lane *dstBuffers_[2] = {}, *widened_ = nullptr;
};

template <class T, class Lane>
Mat runBothPasses(Chip& chip, const Mat& src, int ksize, Variant variant)
{
    std::vector<float> rowTaps, columnTaps;
    getDerivKernels(rowTaps, columnTaps, 1, 0, ksize);
    const int radius = ksize / 2, rowElementCount = src.cols * src.channels();
    const int paddingCount = -(src.cols + 2 * radius) & 3;
    Mat padded, transposed(rowElementCount, src.rows, traits::Depth<Lane>::value),
        dst(src.rows, rowElementCount, transposed.type());
    copyMakeBorder(src, padded, 0, 0, radius, radius + paddingCount, BORDER_REFLECT_101);
    Pass<T, Lane>(padded.reshape(1), transposed, rowTaps, src.channels()).run(chip, variant);
    copyMakeBorder(transposed, padded, 0, 0, radius, radius, BORDER_REFLECT_101);
    Pass<Lane, Lane>(padded, dst, columnTaps, 1).run(chip, variant);
    return dst.reshape(src.channels());
}

} // namespace

M7002Report runSobel(const Mat& src, Mat& dst, int ksize, Variant variant, M7002Model model)
{
    model.cores = 1;
    Chip chip(model);
    dst = (src.depth() == CV_8U ? runBothPasses<uchar, int> : runBothPasses<float, float>)(chip, src, ksize,
                                                                                           variant);
    return chip.report();
}

} // namespace cv::ftdsp::paper
