// SPDX-License-Identifier: Apache-2.0

#include "output_plan.hpp"

#include "../terminal.hpp"
#include "nodata.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace command {
namespace {

//! ArcGIS does not read NaN in an ASCII grid.
constexpr Sample kGridNodata = -9999;

//! `type` if it is a candidate or there are none, and otherwise the first candidate that holds it.
std::optional<SampleType> findStoredType(SampleType type, const std::vector<SampleType>& candidates)
{
    if (candidates.empty() || std::ranges::count(candidates, type) > 0)
        return type;
    const auto wider =
        std::ranges::find_if(candidates, [&](SampleType candidate) { return canHoldType(candidate, type); });
    return wider == candidates.end() ? std::nullopt : std::optional(*wider);
}

class OutputPlanner
{
public:
    OutputPlanner(const Options& options, const Operation& operation, WindowReader& input,
                  const Workspace& workspace)
        : options_(options), operation_(operation), input_(input), workspace_(workspace),
          format_(getOutputFormat(options.output)),
          isSameFormat_(input.getHeader().storage.driver == format_.driver), range_(options.range)
    {}

    OutputPlan makePlan()
    {
        plan_.header = operation_.header;
        chooseBands();
        chooseTypes();
        if (options_.hasAutomaticRange)
            range_ = measureRange();
        for (size_t index = 0; index < plan_.bands.size(); ++index)
        {
            BandHeader& band = plan_.header.bands[index];
            chooseMapping(band, plan_.bands[index]);
            if (std::cmp_not_equal(index, plan_.header.alphaIndex) && operation_.kind != ResultKind::EdgeMap)
                chooseNodata(band, plan_.bands[index]);
            if (!keepsMaskBand())
                band.maskBand = MaskBand::None;
            if (format_.driver == "AAIGrid") // GDAL would record the color in a sidecar
                band.color = GCI_Undefined;
            plan_.bands[index].band = band;
            band.type = findStoredType(band.type, format_.types).value_or(band.type);
        }
        if (plan_.header.alphaIndex >= 0 && plan_.header.bands[plan_.header.alphaIndex].nodata)
            plan_.header.bands[plan_.header.alphaIndex].nodata = plan_.header.bands[0].nodata;
        return plan_;
    }

private:
    const BandHeader& getResultBand(const BandEncoding& encoding) const
    {
        return operation_.header.bands[encoding.resultIndex];
    }

    bool keepsMaskBand() const
    {
        return format_.driver == "GTiff" || format_.driver == "PNG" || format_.driver == "JPEG";
    }

    [[noreturn]] void rejectResult(SampleType type, const char* remedy) const
    {
        throw FileError(options_.output,
                        cv::format("%s cannot hold the result (%s); use .tif%s",
                                   format_.extensions[0].c_str(),
                                   describeType(type, operation_.header.bands.size()).c_str(), remedy));
    }

    void chooseBands()
    {
        const std::vector<BandHeader>& resultBands = operation_.header.bands;
        const int alphaIndex = operation_.header.alphaIndex;
        std::vector<size_t> order(resultBands.size());
        std::iota(order.begin(), order.end(), 0);
        plan_.dropsAlpha = !format_.supportsBandCount(order.size()) && alphaIndex >= 0;
        if (plan_.dropsAlpha)
        {
            order.erase(order.begin() + alphaIndex);
            plan_.header.omissions.emplace_back("the alpha band");
        }
        if (!format_.supportsBandCount(order.size()))
            rejectResult(operation_.header.getType(), ", or choose one band with --band");
        const auto getColor = [&](size_t index) { return resultBands[index].color; };
        if (format_.hasRgbOrder && std::ranges::all_of(order, [&](size_t index) {
                return getColor(index) >= GCI_RedBand && getColor(index) <= GCI_AlphaBand;
            }))
            std::ranges::stable_sort(order, {}, getColor);

        plan_.header.bands.clear();
        plan_.header.alphaIndex = -1;
        for (const size_t index : order)
        {
            if (std::cmp_equal(index, alphaIndex))
                plan_.header.alphaIndex = static_cast<int>(plan_.bands.size());
            plan_.bands.emplace_back().resultIndex = index;
            plan_.header.bands.push_back(resultBands[index]);
        }
    }

    SampleType chooseType(SampleType resultType) const
    {
        if (options_.depth)
        {
            if (!findStoredType(*options_.depth, format_.types))
                rejectResult(*options_.depth, ", or another --depth");
            return *options_.depth;
        }
        // An engine expects 16 bits in a .raw file, so the other types need --depth or a .raw input.
        const bool isEngineFile = format_.extensions[0] == ".raw" && findFormat(options_.input) != &format_;
        const std::vector<SampleType> candidates =
            isEngineFile ? std::vector{SampleType::UInt16} : format_.types;
        if (const std::optional<SampleType> type = findStoredType(resultType, candidates))
            return *type;
        if (options_.range || options_.hasAutomaticRange || operation_.kind == ResultKind::SoftMask)
            return std::ranges::max(candidates); // the mapping fits the values to any type
        rejectResult(resultType, ", or convert it with --depth or --range");
    }

    void chooseTypes()
    {
        const SampleType commonType = plan_.header.getType();
        const bool hasMixedTypes = format_.driver == "EXR" && isSameFormat_;
        for (BandHeader& band : plan_.header.bands)
        {
            const SampleType type = chooseType(hasMixedTypes ? band.type : commonType);
            const bool isPngPacking = format_.driver == "PNG" && plan_.bands.size() == 1 &&
                                      type == SampleType::UInt8 &&
                                      std::has_single_bit(static_cast<unsigned>(band.packedBitCount));
            const bool isTiffPacking = format_.driver == "GTiff" && !getTraits(type).isFloat;
            if (options_.depth || type != band.type || !(isSameFormat_ || isPngPacking || isTiffPacking))
                band.packedBitCount = 0;
            const bool holdsPalette =
                format_.hasPalette && plan_.bands.size() <= (format_.driver == "GTiff" ? 2 : 1) &&
                (type == SampleType::UInt8 || (type == SampleType::UInt16 && format_.driver == "GTiff"));
            if (band.palette &&
                (type != band.type || options_.range || options_.hasAutomaticRange || !holdsPalette))
            {
                band.palette.reset();
                band.color = GCI_GrayIndex;
                plan_.header.omissions.emplace_back("the palette");
            }
            band.type = type;
        }
    }

    //! A blur stays within the range of its input, so it need not run twice.
    ValueRange measureRange() const
    {
        const bool readsInput = operation_.kind == ResultKind::InputUnits;
        RangeAccumulator range;
        workspace_.scanWindows(
            input_, readsInput ? WindowRequirements() : operation_.requirements,
            [&](const Window& source, const WindowArea& area) {
                const Window window =
                    readsInput
                        ? source
                        : operation_.apply(source, area, [](double) { return true; }).crop(area.getCrop());
                for (int index = 0; index < std::ssize(window.values); ++index)
                    if (index != operation_.header.alphaIndex)
                        range.addValues(window.values[index], window.getUsable(index));
            });
        const double low = range.isEmpty() ? 0 : range.low;
        const ValueRange result{low, range.high > low ? range.high : low + std::max(1., std::abs(low))};
        printResult("range: " + formatSample(result.low) + ":" + formatSample(result.high));
        return result;
    }

    void chooseMapping(BandHeader& band, BandEncoding& encoding) const
    {
        if (std::cmp_equal(encoding.resultIndex, operation_.header.alphaIndex))
        {
            if (range_ || options_.depth)
                encoding.scale = band.getFullScale() / getResultBand(encoding).getFullScale();
            return;
        }
        if (!range_)
        {
            encoding.scale = operation_.kind == ResultKind::SoftMask ? band.getFullScale() : 1;
            return;
        }
        // The lowest value of a signed type stays free for no-data.
        const double high = band.getFullScale(),
                     low = getTraits(band.type).isFloat || band.getLowestValue() == 0 ? 0 : -high;
        encoding.scale = (high - low) / (range_->high - range_->low);
        encoding.offset = low - range_->low * encoding.scale;
        if (format_.driver == "GTiff" && operation_.kind != ResultKind::SoftMask &&
            operation_.kind != ResultKind::EdgeMap)
        {
            band.offset -=
                band.scale * encoding.offset / encoding.scale; // a GIS then shows the original values
            band.scale /= encoding.scale;
        }
        else
        {
            band.scale = 1;
            band.offset = 0;
            band.unit.clear();
        }
    }

    bool declaresNodata() const
    {
        const RasterHeader& header = input_.getHeader();
        return options_.nodata || (header.alphaIndex >= 0 && plan_.header.alphaIndex < 0) ||
               std::ranges::any_of(header.bands, [](const BandHeader& band) {
                   return band.nodata || band.maskBand != MaskBand::None;
               });
    }

    bool findNodataPixels()
    {
        if (!hasNodataPixels_.has_value())
        {
            hasNodataPixels_ = false;
            if (declaresNodata() ||
                std::ranges::any_of(input_.getHeader().bands, hasImplicitNodata, &BandHeader::type))
                workspace_.scanWindows(input_, {}, [&](const Window& window, const WindowArea&) {
                    if (!std::ranges::all_of(window.valid, &cv::Mat::empty) ||
                        (plan_.header.alphaIndex < 0 && !window.visible.empty()))
                        hasNodataPixels_ = true;
                });
        }
        return hasNodataPixels_.value_or(false);
    }

    //! The input's no-data value, if the output can use it too.
    std::optional<Sample> findReusableNodata(const BandHeader& band, const BandEncoding& encoding) const
    {
        const BandHeader& result = getResultBand(encoding);
        const bool isSameScale = operation_.kind == ResultKind::InputUnits
                                     ? !encoding.isRemapped()
                                     : operation_.kind == ResultKind::SoftMask && band.type == result.type;
        // In a format without a no-data tag, only NaN stays recognizable.
        const bool needsNan = result.nodata && !format_.declaresNodata && getTraits(band.type).isFloat;
        const std::optional<Sample> value = result.nodata ? result.nodata : options_.nodata;
        if (!value || !isSameScale || needsNan || !canHoldValue(band.type, *value) ||
            (format_.driver == "SRTMHGT" && *value != SHRT_MIN) ||
            (format_.driver == "AAIGrid" && !isSameFormat_ && !std::isfinite(*value)))
            return std::nullopt;
        return value;
    }

    //! Derivatives and masks are often 0, and heights often reach the maximum.
    Sample getDefaultNodata(const BandHeader& band) const
    {
        if (format_.driver == "AAIGrid")
            return kGridNodata;
        if (getTraits(band.type).isFloat)
            return NAN;
        return band.getLowestValue() < 0 || operation_.kind == ResultKind::InputUnits
                   ? band.getLowestValue()
                   : band.getHighestValue();
    }

    void chooseNodata(BandHeader& band, BandEncoding& encoding)
    {
        const BandHeader& result = getResultBand(encoding);
        const std::optional<Sample> reusable = findReusableNodata(band, encoding);
        const bool isDeclarationKept =
            (!result.nodata || reusable || (isSameFormat_ && !canHoldValue(band.type, *result.nodata))) &&
            (result.maskBand == MaskBand::None || keepsMaskBand()) && !plan_.dropsAlpha;
        const bool keepsValues = operation_.kind == ResultKind::InputUnits && !options_.outputNodata &&
                                 !encoding.isRemapped() && band.type == result.type && isDeclarationKept &&
                                 (isSameFormat_ || format_.driver != "AAIGrid");
        const bool isJoint =
            plan_.header.hasJointNodata || (!result.nodata && reusable && !options_.outputNodata);
        if (keepsValues)
        {
            if (reusable)
                encoding.reserved = static_cast<double>(*reusable);
            plan_.reservesJointly = isJoint;
            return;
        }

        std::optional<Sample> value = options_.outputNodata ? options_.outputNodata : reusable;
        if (value && !canHoldValue(band.type, *value))
            throw FileError(options_.output, cv::format("--output-nodata %s cannot occur in it (%s)",
                                                        formatSample(*value).c_str(),
                                                        describeType(band.type, plan_.bands.size()).c_str()));
        if (const Sample fallback = getDefaultNodata(band);
            !value && (std::isnan(fallback) || findNodataPixels()))
            value = fallback;
        band.nodata.reset();
        if (!value)
        {
            plan_.header.hasJointNodata = false;
            return;
        }
        encoding.fill = encoding.reserved = static_cast<double>(*value);
        // A black pixel of a picture is no-data only if every band is 0.
        plan_.reservesJointly = isJoint || (plan_.dropsAlpha && plan_.bands.size() > 1);
        const bool isCallersValue =
            !format_.declaresNodata && (options_.outputNodata || (reusable && !result.nodata));
        if (!isCallersValue && (!std::isnan(*value) || declaresNodata()))
            band.nodata = value;
        plan_.header.hasJointNodata = band.nodata && plan_.reservesJointly && plan_.bands.size() > 1 &&
                                      plan_.header.alphaIndex < 0 && !std::isnan(*value);
    }

    const Options& options_;
    const Operation& operation_;
    WindowReader& input_;
    const Workspace& workspace_;
    const Format& format_;
    bool isSameFormat_;
    std::optional<ValueRange> range_;
    std::optional<bool> hasNodataPixels_;
    OutputPlan plan_;
};

} // namespace

OutputPlan planOutput(const Options& options, const Operation& operation, WindowReader& input,
                      const Workspace& workspace)
{
    return OutputPlanner(options, operation, input, workspace).makePlan();
}

} // namespace command
