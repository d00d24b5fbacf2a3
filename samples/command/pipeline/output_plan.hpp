// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_PIPELINE_OUTPUT_PLAN_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_PIPELINE_OUTPUT_PLAN_HPP

// Decides the type, bands, value mapping and no-data value of the output.

#include "../io/formats.hpp"
#include "operation.hpp"

namespace command {

//! How a band of the result becomes a band of the output.
struct BandEncoding
{
    size_t resultIndex = 0;
    BandHeader band; //!< values are rounded and clipped to its type, which the file may widen
    double scale = 1, offset = 0;
    std::optional<double> fill;     //!< replaces no-data pixels; without it, they keep their values
    std::optional<double> reserved; //!< valid pixels must not have this value

    bool isRemapped() const { return scale != 1 || offset != 0; }
};

struct OutputPlan
{
    RasterHeader header;
    std::vector<BandEncoding> bands;
    bool dropsAlpha = false; //!< transparent pixels become no-data
    bool reservesJointly =
        false; //!< a pixel may have the reserved value in some of its bands, but not in all
};

//! May scan `input`, for --range auto and to learn whether an integer output needs a no-data value.
OutputPlan planOutput(const Options& options, const Operation& operation, WindowReader& input,
                      const Workspace& workspace);

} // namespace command

#endif
