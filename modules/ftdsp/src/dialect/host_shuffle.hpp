// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_DIALECT_HOST_SHUFFLE_HPP
#define OPENCV_FTDSP_DIALECT_HOST_SHUFFLE_HPP

// The part of host.hpp that moves lanes. Only the host's sliding loop needs it: the chip loads from any
// offset at no extra cost.

namespace cv::ftdsp::FT_TARGET {

//! Returns Result's number of lanes from the concatenation of a and b, starting at lane First.
template <int First, Vector Result, Vector A, Vector B>
    requires(First >= 0 && First + Result::lanes <= A::lanes + B::lanes)
FT_INLINE Result vec_extract(const A& a, const B& b)
{
    constexpr int kLaneCount = kRegisterLanes<typename A::Lane>, kShift = First % kLaneCount;
    const auto getRegister = [&](int i) {
        const int index = First / kLaneCount + i;
        return index < A::registers ? a.r[index] : b.r[index - A::registers];
    };
    if constexpr (kShift == 0)
    {
        FT_RETURN_EACH(Result, getRegister(i));
    }
    else
    {
        FT_RETURN_EACH(Result, v_extract<kShift>(getRegister(i), getRegister(i + 1)));
    }
}

//! Lane i of the result is lane indices[i] of a, or 0 if that index is -1.
template <class T>
FT_INLINE ft_vector<T> vec_permute(const ft_vector<T>& a, const LaneIndex<T>* indices)
{
    // The universal intrinsics have no permutation with variable indices, so this uses the compiler's
    // vectors.
    using Lanes [[gnu::vector_size(CV_SIMD_WIDTH)]] = LaneIndex<T>;
    Lanes lanes, selectors;
    std::memcpy(&lanes, &a.r[0].val, sizeof(lanes));
    std::memcpy(&selectors, indices, sizeof(selectors));
#ifdef __clang__
    lanes = __builtin_shufflevector(lanes, selectors) & (selectors >= 0);
#else
    lanes = __builtin_shuffle(lanes, selectors) & (selectors >= 0);
#endif
    ft_vector<T> result;
    std::memcpy(&result.r[0].val, &lanes, sizeof(lanes));
    return result;
}

#if CV_AVX2 && CV_SIMD_WIDTH == 32
//! AVX2 permutes 16-bit lanes only within each half. GCC would recompute the byte indices for every call.
FT_INLINE ft_vector<short> vec_permute(const ft_vector<short>& a, const short* indices)
{
    const __m256i lanes = a.r[0].val, selectors = vx_load(indices).val;
    // The bytes of lane i are 2i and 2i + 1. Both are negative for i = -1, which selects 0.
    const __m256i bytes =
        _mm256_add_epi16(_mm256_mullo_epi16(selectors, _mm256_set1_epi16(0x0202)), _mm256_set1_epi16(0x0100));
    const __m256i isInOtherHalf = _mm256_xor_si256(_mm256_cmpgt_epi16(selectors, _mm256_set1_epi16(7)),
                                                   _mm256_setr_epi64x(0, 0, -1, -1));
    const __m256i swapped = _mm256_permute2x128_si256(lanes, lanes, 1);
    ft_vector<short> result;
    result.r[0].val = _mm256_blendv_epi8(_mm256_shuffle_epi8(lanes, bytes),
                                         _mm256_shuffle_epi8(swapped, bytes), isInOtherHalf);
    return result;
}
#endif

} // namespace cv::ftdsp::FT_TARGET

#endif
