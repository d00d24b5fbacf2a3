// SPDX-License-Identifier: Apache-2.0

namespace cv::ftdsp {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

const char* getCompiledInstructionSet();

#ifndef CV_CPU_OPTIMIZATION_DECLARATIONS_ONLY
const char* getCompiledInstructionSet()
{
#if CV_AVX512_SKX
    return "AVX512-SKX";
#elif CV_AVX2
    return "AVX2";
#elif CV_NEON
    return "NEON";
#else
    return "SSE";
#endif
}
#endif

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::ftdsp
