// SPDX-License-Identifier: Apache-2.0

// Lets libFuzzer steer the tests' random calls, and compares each with its reference.

#include "../../modules/ftdsp/test/reference/blur.hpp"
#include "../../modules/ftdsp/test/reference/canny.hpp"
#include "../../modules/ftdsp/test/reference/corner.hpp"
#include "../../modules/ftdsp/test/reference/laplacian.hpp"
#include "../../modules/ftdsp/test/reference/sobel.hpp"

#include <fuzzer/FuzzedDataProvider.h>
#include <opencv2/ftdsp.hpp>

using namespace cv::ftdsp;

namespace {

struct FuzzedChoices
{
    // The name is that of cv::RNG.
    int uniform(int first, int end) { return data.ConsumeIntegralInRange(first, end - 1); }
    FuzzedDataProvider data;
};

std::string checkRandomBlur(FuzzedChoices& random)
{
    const reference::BlurCall call = reference::makeRandomBlurCall(random);
    cv::Mat result = call.src.clone();
    maskAwareBlur(random.uniform(0, 2) ? result : call.src, call.mask, result, call.iterations, call.valid);
    return call.validateResult(result);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    using namespace reference;
    FuzzedChoices random{{data, size}};
    setTarget(chooseRandom(random, {TARGET_HOST, TARGET_HOST, TARGET_HOST, TARGET_M7002}));
    std::string (*const checks[])(FuzzedChoices&) = {checkRandomSobel,     checkRandomSobel,
                                                     checkRandomCanny,     checkRandomCorner,
                                                     checkRandomLaplacian, checkRandomBlur};
    if (const std::string failure = chooseRandom(random, checks)(random); !failure.empty())
        CV_Error(cv::Error::StsError, failure);
    return 0;
}
