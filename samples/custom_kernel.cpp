// SPDX-License-Identifier: Apache-2.0

// A custom kernel in the dialect: y = a * x + y on both emulated cores, rolled and unrolled.
// Link the CMake target ftdsp::dialect.

#include "dialect/m7002.hpp"
#include "m7002/chip.hpp"

#include <cstdio>

using namespace cv::ftdsp::m7002;

//! [kernel]
template <class V>
void scaleAndAdd(float a, const float* x, float* y, int count)
{
    const V factor = vec_svbcast<V>(a);
    for (int i = 0; i < count; i += V::lanes)
    {
        vec_st(vec_mula(factor, vec_ld<V>(i, x), vec_ld<V>(i, y)), i, y);
        vec_loop_end(); // charges the loop's branch and pointer update
    }
}
//! [kernel]

template <int Lanes>
bool runKernel()
{
    constexpr int kCount = 32768;
    const std::vector<float> x(kCount, 2);
    std::vector<float> y(kCount, 1);

    Chip chip;
    chip.run([&](int core) {
        const int coreElementCount = kCount / chip.cores(), first = core * coreElementCount;
        const size_t bytes = coreElementCount * sizeof(float);
        auto *localX = vmalloc<float>(coreElementCount), *localY = vmalloc<float>(coreElementCount);
        M7002_datatrans(&x[first], localX, bytes);
        M7002_datatrans(&y[first], localY, bytes);
        scaleAndAdd<ft_vector<float, Lanes>>(3, localX, localY, coreElementCount);
        M7002_datatrans(localY, &y[first], bytes);
    });

    const cv::ftdsp::M7002Report& report = chip.report();
    std::printf("%d lanes: %lld modeled cycles; the cores stall for %lld on latency and %lld on DMA\n", Lanes,
                static_cast<long long>(report.cycles), static_cast<long long>(report.latencyStallCycles),
                static_cast<long long>(report.dmaStallCycles));
    return y == std::vector<float>(kCount, 7);
}

int main()
{
    return runKernel<16>() && runKernel<64>() ? 0 : 1;
}
