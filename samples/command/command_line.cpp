// SPDX-License-Identifier: Apache-2.0

// The only translation unit that includes CLI11, which is slow to compile.

#include "option_values.hpp"
#include "options.hpp"

#include <CLI/CLI.hpp>
#include <opencv2/ftdsp/target.hpp>

namespace command {
namespace {

using Parser = std::function<void(const std::string&)>;

template <class Value>
using Choices = std::vector<std::pair<std::string, Value>>;

//! Every value goes through our parsers, because CLI11 reads an empty number as 0, and 010 as 8.
CLI::Option* addOption(CLI::App* app, const char* name, const std::string& valueName, const char* help,
                       const Parser& parse)
{
    const auto parseWithName = [name, parse](const std::string& text) {
        try
        {
            parse(text);
        }
        catch (const std::invalid_argument& error)
        {
            throw CLI::ValidationError(name, error.what());
        }
    };
    return app->add_option_function<std::string>(name, parseWithName, help)->type_name(valueName);
}

template <class Destination>
CLI::Option* addPath(CLI::App* app, const char* name, Destination& path, const char* help)
{
    return addOption(app, name, "FILE", help, [&path](const std::string& text) {
        if (text.empty())
            throw std::invalid_argument("the path is empty");
        path = text;
    });
}

template <class Destination>
CLI::Option* addNumber(CLI::App* app, const char* name, Destination& value, const char* help,
                       double lowest = -DBL_MAX)
{
    return addOption(app, name, "NUMBER", help,
                     [&value, lowest](const std::string& text) { value = parseNumber(text, lowest); });
}

template <class Destination>
CLI::Option* addInteger(CLI::App* app, const char* name, Destination& value, const char* help, int lowest,
                        int highest)
{
    return addOption(app, name, "N", help,
                     [=, &value](const std::string& text) { value = parseInteger(text, lowest, highest); });
}

template <class Value, class Destination>
void addChoice(CLI::App* app, const char* name, Destination& value, const char* help,
               const Choices<Value>& choices)
{
    std::string names;
    for (const auto& choice : choices)
        names += (names.empty() ? "" : "|") + choice.first;
    addOption(app, name, names, help, [=, &value](const std::string& text) {
        const auto choice =
            std::ranges::find(choices, cv::toLowerCase(text), &Choices<Value>::value_type::first);
        if (choice == choices.end())
            throw std::invalid_argument("'" + text + "' is not one of " + names);
        value = choice->second;
    });
}

void addTarget(CLI::App* app, Options& options)
{
    addChoice<int>(app, "--target", options.target, "Where the kernels run; m7002 is the emulator",
                   {{"none", cv::ftdsp::TARGET_NONE},
                    {"host", cv::ftdsp::TARGET_HOST},
                    {"m7002", cv::ftdsp::TARGET_M7002}});
}

void addOutputOptions(CLI::App* app, Options& options)
{
    using enum SampleType;
    addPath(app, "output", options.output, "The raster to write; it may be the input")->required();
    addChoice<SampleType>(app, "--depth", options.depth, "Round and clip the result to this type",
                          {{"8u", UInt8},
                           {"16u", UInt16},
                           {"16s", Int16},
                           {"32u", UInt32},
                           {"32s", Int32},
                           {"32f", Float32},
                           {"64f", Float64}});
    addOption(app, "--range", "LOW:HIGH|auto",
              "Map these values to the range of the output type, or 0:1 for floats",
              [&options](const std::string& text) {
                  options.hasAutomaticRange = cv::toLowerCase(text) == "auto";
                  if (!options.hasAutomaticRange)
                      options.range = parseRange(text);
              });
    addOption(app, "--output-nodata", "NUMBER", "Write no-data pixels as this value",
              [&options](const std::string& text) { options.outputNodata = parseSample(text); });
}

CLI::App* addSubcommand(CLI::App& parent, Options& options, Subcommand subcommand, const char* name,
                        const char* help)
{
    CLI::App* app = parent.add_subcommand(name, help)->callback([&options, subcommand] {
        options.subcommand = subcommand;
    });
    addPath(app, "input", options.input, "The raster to read")->required(subcommand != Subcommand::Info);
    if (subcommand != Subcommand::Info)
        addOutputOptions(app, options);
    addOption(app, "--nodata", "NUMBER", "A no-data value that the input does not declare",
              [&options](const std::string& text) { options.nodata = parseSample(text); });
    addInteger(app, "--band", options.band, "Read only this band, counted from 1", 1, INT_MAX);
    app->add_flag("--alpha-is-data", options.isAlphaData, "Process alpha like any other band");
    addOption(app, "--size", "WIDTHxHEIGHT", "The size of a headerless input that is not square",
              [&options](const std::string& text) { options.rawSize = parseSize(text); });
    addChoice<std::endian>(app, "--byte-order", options.rawByteOrder,
                           "Of every .r16, .r32 and .raw file; little by default",
                           {{"little", std::endian::little}, {"big", std::endian::big}});
    addOption(app, "--memory", "SIZE", "The memory budget, such as 512M; 1G by default",
              [&options](const std::string& text) { options.memoryByteCount = parseByteCount(text); });
    addTarget(app, options);
    return app;
}

void addCellSize(CLI::App* app, Options& options, const char* help)
{
    addOption(app, "--cell-size", "SIZE|WIDTHxHEIGHT", help, [&options](const std::string& text) {
        options.cellSize = parseCellSize(text);
        options.hasMapUnits = true;
    });
}

void addWrappingBorder(CLI::App* app, Options& options, const char* defaultName)
{
    addChoice<int>(app, "--border", options.border, "wrap keeps a tileable raster tileable",
                   {{defaultName, cv::BORDER_ISOLATED}, {"wrap", cv::BORDER_WRAP}});
}

void addBlurOptions(CLI::App* app, Options& options)
{
    app->add_flag_callback(
        "--map-units", [&options] { options.hasMapUnits = true; },
        "Distances are in the input's map units, or meters if those are degrees");
    addCellSize(app, options, "The size of a pixel; implies --map-units");
    addWrappingBorder(app, options, "isolated");
    addPath(app, "--preview", options.preview, "Also write a hillshade of before and after, as .png");
}

void addBlur(CLI::App& parent, Options& options)
{
    CLI::App* app = addSubcommand(parent, options, Subcommand::Blur, "blur", "Blur under a mask");
    CLI::App* width = app->add_option_group("Width")->require_option(1);
    addInteger(width, "--iterations", options.iterations, "0 to 10000000 passes of the 3x3 mean", 0,
               10'000'000);
    addNumber(width, "--sigma", options.sigma, "The standard deviation: 0 to 2581 pixels", 0);
    CLI::Option* mask =
        addPath(app, "--mask", options.mask, "A raster: white is blurred fully, and black is unchanged");
    app->add_flag("--no-bleed", options.isBleedExcluded,
                  "Exclude the pixels where the mask is black from every mean")
        ->needs(mask);
    addBlurOptions(app, options);
}

void addBlurMask(CLI::App& parent, Options& options)
{
    CLI::App* app = addSubcommand(parent, options, Subcommand::BlurMask, "blur-mask",
                                  "Blur a mask layer; zeros stay zero");
    addNumber(app, "--sigma", options.sigma, "The standard deviation: 0 to 2581 pixels", 0)->required();
    addNumber(app, "--feather", options.feather, "The width of the fade at the boundary; 2 pixels by default",
              0);
    addBlurOptions(app, options);
}

void addKernelOptions(CLI::App* app, Options& options, int maxKernelSize)
{
    addInteger(app, "--ksize", options.kernelSize, "The kernel size; 3 by default, and -1 is Scharr", -1,
               maxKernelSize);
    addChoice<int>(app, "--border", options.border, "How to extrapolate the raster; reflect101 by default",
                   {{"reflect101", cv::BORDER_REFLECT_101},
                    {"reflect", cv::BORDER_REFLECT},
                    {"replicate", cv::BORDER_REPLICATE},
                    {"constant", cv::BORDER_CONSTANT},
                    {"wrap", cv::BORDER_WRAP}});
    app->add_flag("--gray", options.isGray, "Convert color to one band of luma first");
}

void addSobel(CLI::App& parent, Options& options)
{
    CLI::App* app =
        addSubcommand(parent, options, Subcommand::Sobel, "sobel", "Compute a derivative, as floats");
    addInteger(app, "--dx", options.dx, "The order along x; 1 unless --dy is given", 0, 30);
    addInteger(app, "--dy", options.dy, "The order along y", 0, 30);
    addKernelOptions(app, options, 31);
    addNumber(app, "--scale", options.scale, "Multiplies the derivative");
    addNumber(app, "--delta", options.delta, "Is added after --scale");
}

void addEdges(CLI::App& parent, Options& options)
{
    CLI::App* app = addSubcommand(parent, options, Subcommand::Edges, "edges", "Mark the edges");
    CLI::App* output = app->add_option_group("Output")->require_option(0, 1);
    addNumber(output, "--threshold", options.threshold,
              "Mark magnitudes above this; twice their mean by default");
    output->add_flag("--magnitude", options.writesMagnitude, "Write the gradient's length as floats");
    output->add_flag("--direction", options.writesDirection, "Write the gradient's angle in radians");
    addChoice<int>(app, "--norm", options.norm, "The gradient's length; l1 by default",
                   {{"l1", cv::NORM_L1}, {"l2", cv::NORM_L2}});
    addKernelOptions(app, options, 7);
}

void addSlope(CLI::App& parent, Options& options)
{
    CLI::App* app =
        addSubcommand(parent, options, Subcommand::Slope, "slope", "Compute the slope in degrees");
    addCellSize(app, options, "The size of a pixel, in the unit of the heights; from the input by default");
    addNumber(app, "--z-factor", options.zFactor, "Multiplies the heights");
    addWrappingBorder(app, options, "extrapolate");
}

} // namespace

std::optional<Options> parseCommandLine(int argc, char** argv)
{
    Options options;
    CLI::App app("The mask-aware blur, derivatives, edges and slope, on rasters of any size", "ftdsp");
    app.set_version_flag("--version", FTDSP_VERSION);
    app.require_subcommand(1)->fallthrough();
    addTarget(&app, options);
    addBlur(app, options);
    addBlurMask(app, options);
    addSobel(app, options);
    addEdges(app, options);
    addSlope(app, options);
    addSubcommand(app, options, Subcommand::Info, "info", "Describe a raster, or else this installation");
    try
    {
        app.parse(argc, argv);
        return options;
    }
    catch (const CLI::Success& request)
    {
        app.exit(request);
        return std::nullopt;
    }
    catch (const CLI::ParseError& error)
    {
        throw std::invalid_argument(std::string(error.what()) + "; see --help");
    }
}

} // namespace command
