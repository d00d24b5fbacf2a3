// SPDX-License-Identifier: Apache-2.0

#include "reports.hpp"
#include "blur_baseline.hpp"

#include "../modules/ftdsp/perf/blur_cases.hpp"

#include <opencv2/imgcodecs.hpp>

#include <fstream>

#include <arpa/inet.h>

namespace cv::ftdsp::perf {
namespace {

const char* const kColumns = "Case | OpenCV loop, ms | ftdsp, ms | Speed-up";

void printTimes(const std::string& name, double baselineSeconds, double seconds)
{
    std::printf("| %s | %.4g | %.4g | %.1f |\n", name.c_str(), 1e3 * baselineSeconds, 1e3 * seconds,
                baselineSeconds / seconds);
}

void printRow(const std::string& name, const BlurCall& call)
{
    const auto [baselineSeconds, seconds] = timeBlur(call);
    printTimes(name, baselineSeconds, seconds);
}

//! Heights in meters, with north at the top.
Mat readEtopo5(const std::string& path)
{
    constexpr int kFirstByte = 52552;
    Mat heights(2161, 4320, CV_32F);
    std::ifstream file(path, std::ios::binary);
    if (!file.seekg(kFirstByte).read(heights.ptr<char>(), heights.dataend - heights.datastart))
        CV_Error(Error::StsError, path + " is not ETOPO5; install Debian's ferret-datasets");
    std::transform(heights.ptr<uint32_t>(), heights.ptr<uint32_t>() + heights.total(),
                   heights.ptr<uint32_t>(), ntohl);
    flip(heights, heights, 0);
    return heights;
}

Mat addCaption(const Mat& image, const char* caption)
{
    Mat panel;
    copyMakeBorder(image, panel, 0, 28, 2, 2, BORDER_CONSTANT, Scalar::all(255));
    putText(panel, caption, Point(6, panel.rows - 9), FONT_HERSHEY_SIMPLEX, 0.5, Scalar(), 1, LINE_AA);
    return panel;
}

//! Colored by height and lit from the north-west, with the mask's outline.
Mat drawShadedRelief(const Mat& heights, const Mat& mask, const char* caption)
{
    Mat dx, dy, colors, light;
    sobelGradient(heights, dx, dy);
    Mat(heights / 27 + 30).convertTo(colors, CV_8U);
    applyColorMap(colors, colors, COLORMAP_SUMMER);
    cvtColor(min(max(0.85 + (dx + dy) / 7000, 0.25), 1.2), light, COLOR_GRAY2BGR);
    multiply(colors, light, colors, 1, CV_8U);
    resize(colors, colors, Size(), 1.25, 1.25, INTER_CUBIC);
    std::vector<std::vector<Point>> outline;
    resize(mask, light, colors.size());
    findContours(light > 127, outline, RETR_LIST, CHAIN_APPROX_SIMPLE);
    for (size_t i = 0; i < outline[0].size(); i += 6)
        circle(colors, outline[0][i], 1, Scalar::all(255), FILLED, LINE_AA);
    return addCaption(colors, caption);
}

void drawThreeBlurs(const Mat& world, const std::string& path)
{
    const Mat himalaya = world(Rect(880, 570, 260, 220)).clone();
    Mat mask = Mat::zeros(himalaya.size(), CV_8U), blended, fewIterations, manyIterations, picture;
    circle(mask, Point(130, 125), 70, 255, FILLED);
    GaussianBlur(himalaya, blended, Size(), 58); // the sigma of 5,000 iterations
    himalaya.copyTo(blended, mask == 0);
    maskAwareBlur(himalaya, mask, fewIterations, 10);
    maskAwareBlur(himalaya, mask, manyIterations, 5000);
    hconcat(std::vector<Mat>{drawShadedRelief(blended, mask, "Blend with a Gaussian"),
                             drawShadedRelief(fewIterations, mask, "10 iterations"),
                             drawShadedRelief(manyIterations, mask, "maskAwareBlur, 5,000 iterations")},
            picture);
    CV_Assert(imwrite(path, picture, {IMWRITE_JPEG_QUALITY, 88}));
}

//! Draws a layer of wide areas and thin lines, and three ways to blur it at sigma 60.
void drawMaskBlurs(const Mat& world, const std::string& path)
{
    Mat heights, layer, scaledHeights;
    GaussianBlur(world(Rect(880, 570, 260, 220)), heights, Size(), 3);
    morphologyEx(heights > 600, layer, MORPH_GRADIENT, getStructuringElement(MORPH_ELLIPSE, Size(5, 5)));
    heights.convertTo(scaledHeights, CV_8U, 0.13, -450);
    scaledHeights.copyTo(layer, heights > 4000);

    Mat gaussian, underItself, blurred, picture;
    GaussianBlur(layer, gaussian, Size(), 60);
    maskAwareGaussianBlur(layer, layer, underItself, 60);
    blurMask(layer, blurred, 60);
    std::vector<Mat> panels;
    for (const auto& [image, caption] : {std::pair{layer, "The layer"},
                                         {gaussian, "GaussianBlur"},
                                         {underItself, "maskAwareGaussianBlur"},
                                         {blurred, "blurMask"}})
        panels.push_back(addCaption(image, caption));
    hconcat(panels, picture);
    CV_Assert(imwrite(path, picture));
}

void compareWithGaussianBlur(const Mat& image, const char* name)
{
    constexpr double kSigma = 10;
    Mat dst;
    const std::vector<double> seconds =
        timeInterleaved({runOnOpenCV([&] { GaussianBlur(image, dst, Size(), kSigma); }),
                         [&] { maskAwareGaussianBlur(image, noArray(), dst, kSigma); }},
                        5);
    printTimes(name, seconds[0], seconds[1]);
}

size_t getPeakResidentBytes()
{
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != "VmHWM:")
        continue;
    size_t kilobytes = 0;
    status >> kilobytes;
    return kilobytes * 1024;
}

} // namespace

void reportBlur(const Options& options)
{
    printHeader(kColumns);
    for (const BlurCase& c : getBlurCases())
        if (options.matchesFilter(c.name()))
            printRow(c.name(), c.make());
}

void reportTerrain(const Options& options)
{
    const Mat world = readEtopo5(options.terrain);
    drawThreeBlurs(world, options.outputDirectory + "/terrain.jpg");
    drawMaskBlurs(world, options.outputDirectory + "/blur-mask.png");

    // Asia with its coasts, and the south of it.
    const Mat crop = world(Rect(600, 200, 1024, 1024)).clone(),
              smallCrop = crop(Rect(200, 400, 512, 512)).clone();
    Mat soft = crop / 3000, withInvalid = crop.clone(), integers;
    withInvalid.setTo(NAN, makeRandomImage(theRNG(), crop.size(), CV_16U) < 66);
    crop.convertTo(integers, CV_16S);
    const std::pair<const char*, BlurCall> calls[] = {
        {"ETOPO5, land", {world, world > 0, 10}},
        {"ETOPO5, sea", {world, world <= 0, 10}},
        {"ETOPO5, land", {world, world > 0, 1000}},
        {"1024x1024 crop, land", {crop, crop > 0, 1000}},
        {"1024x1024 crop, soft mask", {crop, soft, 1000}},
        {"1024x1024 crop, invalid pixels", {withInvalid, crop > 0, 1000}},
        {"1024x1024 crop, 16SC1", {integers, crop > 0, 1000}},
        {"512x512 crop, land", {smallCrop, smallCrop > 0, 500000}}};
    printHeader(kColumns);
    for (const auto& [imageName, call] : calls)
        if (const std::string name = format("%s, N=%d", imageName, call.iterations);
            options.matchesFilter(name))
            printRow(name, call);

    printHeader("Case | GaussianBlur, ms | ftdsp, ms | Speed-up");
    for (const auto& [name, image] :
         {std::pair{"ETOPO5, no mask, sigma 10", world}, {"1024x1024 crop, no mask, sigma 10", crop}})
        if (options.matchesFilter(name))
            compareWithGaussianBlur(image, name);
}

void reportScaling(const Options& options)
{
    printHeader("Case | ns per pixel | Peak floats per pixel beyond the arguments");
    for (const int side : {4096, 12953})
    {
        const Mat src = makeRandomImage(theRNG(), Size(side, side), CV_32F), dst = src.clone();
        const std::pair<const char*, Work> calls[] = {
            {"Sobel", [&] { Sobel(src, dst, CV_32F, 1, 0); }},
            {"blur, N=10", [&] { maskAwareBlur(src, noArray(), dst, 10); }},
            {"blur, N=1000", [&] { maskAwareBlur(src, noArray(), dst, 1000); }}};
        for (const auto& [name, work] : calls)
        {
            if (!options.matchesFilter(name))
                continue;
            std::ofstream("/proc/self/clear_refs") << "5"; // resets the peak
            const size_t before = getPeakResidentBytes();
            const double seconds = timeInterleaved({work}, 1)[0], pixels = static_cast<double>(src.total());
            std::printf("| %dx%d %s | %.2f | %.2f |\n", side, side, name, 1e9 * seconds / pixels,
                        static_cast<double>(getPeakResidentBytes() - before) / sizeof(float) / pixels);
        }
    }
}

} // namespace cv::ftdsp::perf
