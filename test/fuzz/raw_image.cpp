// SPDX-License-Identifier: Apache-2.0

// The layout of a headerless or PFM file is either rejected, or covers exactly the file's bytes.

#include "../../samples/command/io/raw_layout.hpp"

#include <fuzzer/FuzzedDataProvider.h>

namespace {

using command::RawLayout;

void checkLayout(const RawLayout& layout, const std::string& content)
{
    CV_Assert(!layout.size.empty());
    const size_t rowByteCount = layout.getRowByteCount();
    CV_Assert(layout.headerByteCount + rowByteCount * layout.size.height == content.size());
    std::vector<uchar> bytes(content.begin(), content.end());
    for (int passIndex = 0; passIndex < 2; ++passIndex) // AddressSanitizer checks the offsets
        for (int row = 0; row < layout.size.height; ++row)
            layout.convertByteOrder(bytes.data() + layout.getRowOffset(row));
    CV_Assert(std::string(bytes.begin(), bytes.end()) == content);
}

void checkHeaderless(FuzzedDataProvider& input)
{
    const int maxLength = input.ConsumeBool() ? INT_MAX : 16;
    const cv::Size size{input.ConsumeIntegralInRange(0, maxLength),
                        input.ConsumeIntegralInRange(0, maxLength)};
    const std::string content = input.ConsumeRemainingBytesAsString();
    RawLayout layout = command::getHeaderlessLayout("fuzzed", content.size(),
                                                    command::inferRawType(content.size(), size), size);
    CV_Assert(size.empty() ? layout.size.width == layout.size.height : layout.size == size);
    layout.byteOrder = std::endian::big;
    checkLayout(layout, content);
}

void checkPfm(FuzzedDataProvider& input)
{
    // Random bytes rarely form a header, so half of the inputs start with a valid one.
    std::string content;
    if (input.ConsumeBool())
        content = cv::format("P%c\n%d %d\n%d", input.PickValueInArray({'f', 'F'}),
                             input.ConsumeIntegralInRange(0, 3), input.ConsumeIntegralInRange(0, 3),
                             input.ConsumeIntegralInRange(-2, 2));
    content += input.ConsumeRemainingBytesAsString();
    const RawLayout layout = command::parsePfmHeader("fuzzed", content, content.size());
    checkLayout(layout, content);

    const std::string rewritten = command::formatPfmHeader(layout) + content.substr(layout.headerByteCount);
    const RawLayout reread = command::parsePfmHeader("rewritten", rewritten, rewritten.size());
    CV_Assert(reread.size == layout.size && reread.bandCount == layout.bandCount &&
              reread.byteOrder == layout.byteOrder && reread.pfmScale == layout.pfmScale);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    FuzzedDataProvider input(data, size);
    try
    {
        input.ConsumeBool() ? checkHeaderless(input) : checkPfm(input);
    }
    catch (const command::FileError& error)
    {
        CV_Assert(std::string_view(error.what()).starts_with("fuzzed: "));
    }
    return 0;
}
