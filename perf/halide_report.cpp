// SPDX-License-Identifier: Apache-2.0

// Sobel and the iterated blur as Halide pipelines. Each case tries several schedules and keeps the quickest.

#include "reports.hpp"

#include "../modules/ftdsp/perf/blur_cases.hpp"

#include <Halide.h>

namespace cv::ftdsp::perf {
namespace {

using Halide::Expr;
using Halide::Func;

Halide::Type typeOf(const Mat& image)
{
    const int bits = 8 * static_cast<int>(image.elemSize1());
    return image.depth() == CV_32F   ? Halide::Float(bits)
           : image.depth() == CV_16S ? Halide::Int(bits)
                                     : Halide::UInt(bits);
}

Halide::Buffer<> wrap(const Mat& image)
{
    return Halide::Buffer<>(typeOf(image), image.data, image.cols, image.rows);
}

Halide::Target hostTarget()
{
    using Target = Halide::Target;
    Target target =
        Halide::get_host_target().with_feature(Target::NoAsserts).with_feature(Target::NoBoundsQuery);
    if (checkHardwareSupport(CV_CPU_AVX512_SKX)) // Halide 14 does not recognise newer AMD processors
        target.set_features({Target::AVX512, Target::AVX512_Skylake});
    return target;
}

Work selectFastest(const std::vector<Work>& candidates)
{
    const std::vector<double> times = timeInterleaved(candidates, 3);
    return candidates[std::min_element(times.begin(), times.end()) - times.begin()];
}

Work sobelPipeline(const SobelRun& run, int stripRows, bool slides, int lanes)
{
    std::vector<float> across, down;
    getDerivKernels(across, down, run.call.dx, run.call.dy, run.call.ksize);
    const auto convolve = [](const std::vector<float>& taps, const std::function<Expr(int)>& at) {
        const int radius = static_cast<int>(taps.size()) / 2;
        Expr sum = at(0) * static_cast<int>(taps[radius]);
        for (int i = 1; i <= radius; ++i)
            sum += (taps.front() == taps.back() ? at(i) + at(-i) : at(i) - at(-i)) *
                   static_cast<int>(taps[radius + i]);
        return sum;
    };
    const Halide::Var x, y, strip;
    const Func source = Halide::BoundaryConditions::mirror_interior(wrap(run.src));
    Func rows, result;
    rows(x, y) = convolve(across, [&](int i) { return Halide::cast(typeOf(run.dst), source(x + i, y)); });
    result(x, y) = convolve(down, [&](int i) { return rows(x, y + i); });
    result.bound(x, 0, run.src.cols)
        .bound(y, 0, run.src.rows)
        .split(y, strip, y, stripRows)
        .vectorize(x, lanes);
    if (getNumThreads() > 1)
        result.parallel(strip);
    if (slides)
        rows.store_at(result, strip).compute_at(result, y).vectorize(x, lanes);
    result.compile_jit(hostTarget());
    return [result, dst = wrap(run.dst)]() mutable { result.realize(dst, hostTarget()); };
}

//! Runs `fused` iterations on each strip of rows while it is in the cache. The disc mask keeps off the
//! borders.
Work blurPipeline(const BlurCall& call, const Mat& dst, int fused, int stripRows)
{
    const Halide::Var x, y, strip;
    Halide::ImageParam input(Halide::Float(32), 2);
    const Func mask = Halide::BoundaryConditions::repeat_edge(wrap(call.mask));
    std::vector<Func> levels = {Halide::BoundaryConditions::repeat_edge(input)};
    for (int i = 0; i < fused; ++i)
    {
        const Func last = levels.back();
        const auto across = [&](int row) {
            return last(x - 1, y + row) + last(x, y + row) + last(x + 1, y + row);
        };
        levels.emplace_back();
        levels.back()(x, y) =
            Halide::select(mask(x, y) != 0, (across(-1) + across(0) + across(1)) * (1.F / 9), last(x, y));
    }
    Func result = levels.back();
    result.bound(x, 0, dst.cols).bound(y, 0, dst.rows).split(y, strip, y, stripRows).vectorize(x, 32);
    if (getNumThreads() > 1)
        result.parallel(strip);
    for (int i = 1; i < fused; ++i)
        levels[i].store_at(result, strip).compute_at(result, y).vectorize(x, 32);
    result.compile_jit(hostTarget());
    return [=, spare = dst.clone()]() mutable {
        Mat from = call.src;
        for (int left = call.iterations / fused; left > 0; --left)
        {
            const Mat& to = left % 2 ? dst : spare;
            input.set(wrap(from));
            Halide::Buffer<> output = wrap(to);
            result.realize(output, hostTarget());
            from = to;
        }
    };
}

void printRow(const std::string& name, const Work& halide, const Work& candidate)
{
    const std::vector<double> times = timeInterleaved({halide, candidate});
    std::printf("| %s | %.3f | %.3f | %.2f |\n", name.c_str(), 1e3 * times[0], 1e3 * times[1],
                times[0] / times[1]);
}

} // namespace

void reportHalide(const Options& options)
{
    setenv("HL_NUM_THREADS", std::to_string(getNumThreads()).c_str(), 1);
    printHeader("Case | Halide, ms | ftdsp, ms | Speed-up");
    for (const Size& size : {Size(640, 480), Size(1920, 1080), Size(3840, 2160)})
        for (const SobelCase& c : {SobelCase{size, CV_8U, {}},
                                   {size, CV_8U, {CV_16S, 0, 1, 5}},
                                   {size, CV_32F, {CV_32F}},
                                   {size, CV_32F, {CV_32F, 0, 1, 7}}})
        {
            if (!options.matchesFilter(c.getName()))
                continue;
            SobelRun run(c);
            std::vector<Work> schedules;
            for (const int stripRows : {30, size.height / getNumThreads()})
                for (const bool slides : {false, true})
                    for (const int lanes : {32, 64})
                        schedules.push_back(sobelPipeline(run, stripRows, slides, lanes));
            const Work halide = selectFastest(schedules);
            halide();
            CV_Assert(describeFirstMismatch(run.call.computeReference(run.src), run.dst,
                                            run.call.getTolerance(run.src))
                          .empty());
            printRow(c.getName(), halide, std::ref(run));
        }

    for (const BlurCase& c :
         {BlurCase{2048, 10, CV_32F, MaskKind::Disc}, {1024, 1000, CV_32F, MaskKind::Disc}})
    {
        if (!options.matchesFilter(c.name()))
            continue;
        const BlurCall call = c.make();
        Mat expected(call.src.size(), CV_32F), candidate;
        std::vector<Work> schedules;
        for (const int fused : {1, 2, 5, 10})
            for (const int stripRows : {64, c.side / getNumThreads()})
                schedules.push_back(blurPipeline(call, expected, fused, stripRows));
        printRow("blur " + c.name(), selectFastest(schedules),
                 [&] { maskAwareBlur(call.src, call.mask, candidate, c.iterations); });
        CV_Assert(describeFirstMismatch(expected, candidate, 1e-4 * getMaxFiniteMagnitude(call.src)).empty());
    }
}

} // namespace cv::ftdsp::perf
