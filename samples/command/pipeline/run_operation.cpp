// SPDX-License-Identifier: Apache-2.0

#include "run_operation.hpp"

#include "../io/page_writer.hpp"
#include "../terminal.hpp"
#include "encoder.hpp"
#include "preview.hpp"

#include <algorithm>
#include <cmath>

namespace command {
namespace {

namespace fs = std::filesystem;

bool isSameFile(const Path& first, const Path& second)
{
    std::error_code ignored;
    return fs::equivalent(first, second, ignored) ||
           fs::weakly_canonical(fs::absolute(first)) == fs::weakly_canonical(fs::absolute(second));
}

//! Includes the sources of a VRT, and sidecars.
bool isPartOfInput(const Page& page, const Path& file)
{
    const CPLStringList files(page.dataset->GetFileList());
    return isSameFile(page.file, file) ||
           std::any_of(files.List(), files.List() + files.size(),
                       [&](const char* name) { return isSameFile(name, file); });
}

void copyFile(const Path& source, const Path& destination)
{
    if (std::error_code error; !fs::copy_file(source, destination, error))
        throw FileError(destination, error.message());
    fs::permissions(destination, fs::perms::owner_write, fs::perm_options::add);
}

//! A TIFF's palette has no alpha, so it can make only the no-data index transparent.
bool hasTransparentEntries(const BandHeader& band)
{
    for (int index = 0; band.palette && index < band.palette->GetColorEntryCount(); ++index)
        if (band.palette->GetColorEntry(index)->c4 != 255 && band.nodata != index)
            return true;
    return false;
}

bool convertsValues(const Options& options)
{
    return options.depth || options.range || options.hasAutomaticRange || options.outputNodata;
}

bool isCopy(const Options& options)
{
    return options.subcommand == Subcommand::Blur && (options.iterations == 0 || options.sigma == 0) &&
           !convertsValues(options);
}

//! Palette indices are values only to `slope`, and to a copy that keeps the palette or has no colors.
bool needsColors(const Options& options, const Format& format, const RasterHeader& header)
{
    if (options.subcommand == Subcommand::Slope)
        return false;
    if (!header.isWhiteZero)
        return !isCopy(options) || (format.hasRgbOrder && !format.hasPalette) ||
               (format.driver == "GTiff" && header.storage.driver != "GTiff" &&
                hasTransparentEntries(header.bands[0]));
    const bool isLinear = options.subcommand == Subcommand::Blur && !convertsValues(options) &&
                          header.bands[0].packedBitCount != 1;
    return format.driver != "GTiff" || !(isCopy(options) || isLinear);
}

class OperationRunner
{
public:
    OperationRunner(const Options& options, OperationFactory makeOperation)
        : options_(options), makeOperation_(makeOperation), format_(getOutputFormat(options.output)),
          output_(options.output),
          stores_(output_, MemoryBudget{options.memoryByteCount}.getStoreByteCount()),
          workspace_{{options.memoryByteCount}, &stores_}
    {}

    void run()
    {
        Page page = openInput(0);
        overwritesInput_ = isPartOfInput(page, options_.output);
        if (options_.preview)
            stagePreview(*options_.preview, page);
        const int pageCount = format_.driver == "GTiff" ? page.pageCount : 1;
        if (pageCount < page.pageCount)
            page.header.omissions.emplace_back("the pages after the first");

        if (needsByteCopy(page.header))
            copyBytes(std::move(page));
        else
        {
            processPage(std::move(page), 0, pageCount);
            for (int index = 1; index < pageCount; ++index)
                processPage(openInput(index), index, pageCount);
        }
        output_.commit();
        if (previewFile_)
            previewFile_->commit();
    }

private:
    Page openInput(int pageIndex) const
    {
        return openPage(options_.input,
                        {options_.rawSize, options_.rawByteOrder, format_.driver == "AAIGrid"}, pageIndex);
    }

    void stagePreview(const Path& file, const Page& page)
    {
        if (const Format* format = findFormat(file); !format || format->driver != "PNG")
            throw FileError(file, "--preview must name a .png file");
        if (isPartOfInput(page, file) || isSameFile(file, options_.output) ||
            (options_.mask && isSameFile(file, *options_.mask)))
            throw FileError(file, "--preview must differ from the input, the mask and the output");
        previewFile_.emplace(file);
    }

    //! Encoding again would change a lossy file's values, or drop what the readers omit.
    bool needsByteCopy(const RasterHeader& header) const
    {
        return isCopy(options_) && !options_.band && !options_.preview && !options_.mask &&
               header.storage.driver == format_.driver &&
               (header.storage.isLossy || !header.omissions.empty()) && fs::is_regular_file(options_.input);
    }

    void copyBytes(Page page)
    {
        const CPLStringList files(page.dataset->GetFileList());
        WindowReader reader(std::move(page), {});
        workspace_.scanWindows(reader, {},
                               [](const Window&, const WindowArea&) {}); // throws for a damaged file
        copyFile(options_.input, output_.getStagedPath());
        for (int index = 1; index < files.size(); ++index) // named NAME.EXT.SUFFIX or NAME.SUFFIX
        {
            const std::string sidecar = Path(files[index]).filename(), name = options_.input.filename(),
                              stem = options_.input.stem();
            if (sidecar.starts_with(name))
                copyFile(files[index], output_.getStagedPath() += sidecar.substr(name.size()));
            else if (sidecar.starts_with(stem))
                copyFile(files[index],
                         output_.getStagedPath().replace_extension() += sidecar.substr(stem.size()));
        }
    }

    void reportLosses(const std::vector<std::string>& properties) const
    {
        std::string list;
        for (const std::string& property : properties)
            list += (list.empty() ? "" : ", ") + property;
        if (!list.empty() && overwritesInput_)
            throw FileError(options_.output,
                            "overwriting the input would lose " + list + "; write to another file");
        if (!list.empty())
            printWarning(options_.output.string() + " lacks " + list);
    }

    void processPage(Page page, int pageIndex, int pageCount)
    {
        const ReadOptions readOptions{options_.band, options_.nodata, options_.isAlphaData,
                                      needsColors(options_, format_, page.header)};
        page.header.storage.isCloudOptimized &= pageCount == 1;
        WindowReader input(std::move(page), readOptions);
        const Operation operation = makeOperation_(options_, input, workspace_);
        const OutputPlan outputPlan = planOutput(options_, operation, input, workspace_);
        reportLosses(outputPlan.header.omissions);
        if (const Storage& storage = outputPlan.header.storage;
            overwritesInput_ && storage.isLossy && !storage.compression.empty())
            reportLosses({"the lossy " + input.getHeader().storage.compression + " compression"});
        if (overwritesInput_ && input.getHeader().storage.driver != format_.driver)
            reportLosses({"its " + input.getHeader().storage.driver + " format"});

        PageWriter writer(output_, outputPlan.header, pageIndex, options_.rawByteOrder);
        std::optional<Preview> preview;
        WindowRequirements requirements = operation.requirements;
        requirements.pixelByteCount += getEncoderPixelByteCount(outputPlan);
        if (previewFile_ && pageIndex == 0)
        {
            preview.emplace(input.getHeader().size);
            requirements.halo += 1;
            requirements.pixelByteCount += sizeof(double);
        }
        const WindowPlan windows = workspace_.planWindows(input, requirements, writer.getBlockSize());
        if (operation.secondInput)
            operation.secondInput->getPlanes().prepareForWindows(windows.getWindowSize(), stores_);
        writer.begin(windows.getWindowSize(), stores_);

        const double pageShare = 1. / (pageCount - pageIndex);
        const bool hasLastStage = writer.usesStore() || !outputPlan.header.storage.overviewFactors.empty();
        const size_t firstBand = operation.header.getFirstValueBand();
        bool hasUsablePixels = false;
        windows.forEachWindow(pageShare * (hasLastStage ? 0.8 : 1), [&](const WindowArea& area,
                                                                        const WindowProgress& progress) {
            const Window source = input.read(area.outer);
            const Window result = operation.apply(source, area, progress);
            for (int index = 0; index < std::ssize(source.values) && !hasUsablePixels; ++index)
                if (const cv::Mat usable = source.getUsable(index); index != input.getHeader().alphaIndex)
                    hasUsablePixels = usable.empty() || cv::countNonZero(usable) > 0;
            if (preview)
                preview->addWindow(area, operation.getPreviewInput(source), result.values[firstBand],
                                   result.getUsable(firstBand));
            const Window croppedSource = source.crop(area.getCrop());
            const EncodedWindow encoded =
                encodeWindow(outputPlan, result.crop(area.getCrop()),
                             operation.kind == ResultKind::InputUnits ? &croppedSource : nullptr);
            writer.write(area.inner, encoded.samples, encoded.maskBands);
        });
        beginProgressStage(hasLastStage ? pageShare : 0);
        reportLosses(writer.finish());
        if (preview && previewFile_)
            preview->write(*previewFile_);

        if (!hasUsablePixels && !isCopy(options_))
            printWarning(options_.input.string() + ": every pixel is no-data or transparent");
        if (options_.nodata && std::isfinite(*options_.nodata) && !input.hasMatchedNodata())
            printWarning(options_.input.string() + ": no pixel has the value of --nodata, " +
                         formatSample(*options_.nodata));
    }

    const Options& options_;
    OperationFactory makeOperation_;
    const Format& format_;
    StagedFile output_;
    PixelStoreFactory stores_;
    Workspace workspace_;
    std::optional<StagedFile> previewFile_;
    bool overwritesInput_ = false;
};

} // namespace

void runOperation(const Options& options, OperationFactory makeOperation)
{
    initializeGdal(MemoryBudget{options.memoryByteCount}.getCacheByteCount());
    OperationRunner(options, makeOperation).run();
}

} // namespace command
