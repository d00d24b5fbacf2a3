// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_IO_FORMATS_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_IO_FORMATS_HPP

// The output formats, and what each can hold.

#include "../file_error.hpp"
#include "sample_type.hpp"

#include <vector>

namespace command {

struct Format
{
    std::vector<std::string> extensions;
    std::string driver;             //!< as in Storage
    std::vector<SampleType> types;  //!< in order of preference; empty means every type
    std::vector<size_t> bandCounts; //!< empty means any count
    bool declaresNodata = false;
    bool hasPalette = false;
    bool hasRgbOrder = false; //!< bands are red, green and blue by position

    bool supportsBandCount(size_t bandCount) const;
};

//! Returns null unless the extension of `file`, in any letter case, is that of an output format.
const Format* findFormat(const Path& file);

//! The same, but throws instead of returning null.
const Format& getOutputFormat(const Path& file);

} // namespace command

#endif
