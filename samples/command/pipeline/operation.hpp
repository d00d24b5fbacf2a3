// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_PIPELINE_OPERATION_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_PIPELINE_OPERATION_HPP

#include "../options.hpp"
#include "workspace.hpp"

namespace command {

//! How a result relates to the input, which decides its no-data value and its scale.
enum class ResultKind : std::uint8_t
{
    InputUnits, //!< the input's bands and units; no-data pixels are copied
    SoftMask,   //!< from 0 to 1, which an integer output stretches to its full scale
    Derivative, //!< a new quantity
    EdgeMap     //!< 0 or 255, and never no-data
};

//! What a subcommand does to one page.
struct Operation
{
    ResultKind kind = ResultKind::InputUnits;
    RasterHeader header; //!< of the result, before --depth and the output format change it
    WindowRequirements requirements;
    std::shared_ptr<WindowReader> secondInput; //!< read by `apply`, at the same windows

    //! Computes the result over `area.outer`. Only `area.inner` has to be accurate.
    std::function<Window(const Window& source, const WindowArea& area, const WindowProgress& progress)> apply;

    //! For --preview: the first value band of `source`, in the units of the result.
    std::function<cv::Mat(const Window& source)> getPreviewInput;
};

using OperationFactory = Operation (*)(const Options& options, WindowReader& input,
                                       const Workspace& workspace);

//! The header for `bands` of a new quantity of `type`: the georeferencing and storage of `input`, and no
//! other metadata.
RasterHeader makeDerivedHeader(const RasterHeader& input, const std::vector<BandHeader>& bands,
                               SampleType type);

//! The bands of `header` other than the alpha band.
std::vector<BandHeader> listValueBands(const RasterHeader& header);

} // namespace command

#endif
