// SPDX-License-Identifier: Apache-2.0

// Each dialect operation against scalar arithmetic, for each lane type, on the emulator and on each
// instruction set that the CPU has. The operands are all pairs of special values, followed by random bit
// patterns.

#include "test_precomp.hpp"

#include "../src/m7002/chip.hpp"

#include "test_dialect.simd.hpp"

// The declarations of the other instruction sets redefine the macro behind FT_TARGET.
constexpr auto kRegisterBaselineKernels = cv::ftdsp::FT_TARGET::registerDialectKernels;

#if __has_include("test_dialect.simd_declarations.hpp")
#include "test_dialect.simd_declarations.hpp"
#endif

#include <bit>

namespace cv::ftdsp::m7002 {
void registerDialectKernels();
}

namespace opencv_test {
namespace {

using namespace dialect;

constexpr int kBatchCount = 48;
constexpr uchar kFillByte = 0x5A;

std::vector<Kernel> registeredKernels;

//! Calls function(T()) for the C++ type T of `type`.
template <class Function>
void dispatchByType(ElementType type, Function function)
{
    [&]<class... T>(T... values) {
        ((kElementType<T> == type ? function(values) : void()), ...);
    }(uchar(), short(), ushort(), int(), unsigned(), float(), double());
}

template <class T>
using Bits = std::conditional_t<
    sizeof(T) == 8, uint64_t,
    std::conditional_t<sizeof(T) == 4, uint32_t, std::conditional_t<sizeof(T) == 2, ushort, uchar>>>;

template <class T>
std::vector<T> getSpecialValues()
{
    using Limits = std::numeric_limits<T>;
    std::vector<T> values = {0,
                             1,
                             2,
                             3,
                             127,
                             128,
                             255,
                             Limits::max(),
                             T(Limits::max() - 1),
                             T(Limits::max() / 2),
                             T(Limits::max() / 2 + 1),
                             Limits::lowest(),
                             T(Limits::lowest() + 1)};
    for (const int value : {-1, -2, 256, 32767, 32768, -32768, -32769, 65535, 65536})
        values.push_back(static_cast<T>(value));
    if constexpr (std::is_floating_point_v<T>)
        values.insert(values.end(),
                      {T(-0.), T(0.5), T(-0.5), T(1.5), T(2.5), T(254.5), T(-32767.5), Limits::min(),
                       Limits::denorm_min(), Limits::infinity(), -Limits::infinity(), Limits::quiet_NaN()});
    return values;
}

//! Returns kBatchCount batches, each with kLaneCount values of a, then of b, then of c.
template <class T>
std::vector<T> makeOperands()
{
    const std::vector<T> special = getSpecialValues<T>();
    const int specialCount = static_cast<int>(special.size());
    RNG rng(5);
    const auto makeRandom = [&] {
        const T anyBits = std::bit_cast<T>(static_cast<Bits<T>>(uint64_t{rng.next()} << 32 | rng.next()));
        const T moderate = std::is_integral_v<T> ? T(rng.uniform(-300, 300)) : T(rng.uniform(-300., 300.));
        return rng.uniform(0, 2) ? anyBits : moderate;
    };
    std::vector<T> operands(3 * kLaneCount * kBatchCount);
    for (int i = 0; i < kLaneCount * kBatchCount; ++i)
    {
        T* a = &operands[i / kLaneCount * 3 * kLaneCount + i % kLaneCount];
        const bool isSpecial = i < specialCount * specialCount;
        a[0] = isSpecial ? special[i / specialCount] : makeRandom();
        a[kLaneCount] = isSpecial ? special[i % specialCount] : makeRandom();
        a[2 * kLaneCount] = isSpecial ? special[rng.uniform(0, specialCount)] : makeRandom();
    }
    return operands;
}

//! Any NaN matches any other. Otherwise the bits may differ by ulpTolerance.
template <class T>
bool isMatch(T expected, T actual, int ulpTolerance = 0)
{
    if (std::isnan(expected) || std::isnan(actual))
        return std::isnan(expected) && std::isnan(actual);
    const auto x = std::bit_cast<Bits<T>>(expected), y = std::bit_cast<Bits<T>>(actual);
    const bool isInexact = std::isfinite(expected) && std::isfinite(actual);
    return std::max(x, y) - std::min(x, y) <= static_cast<Bits<T>>(isInexact ? ulpTolerance : 0);
}

//! Whether `actual` is the right result of a lanewise operation.
template <class T>
bool isLanewiseResult(const std::string& operation, bool isEmulated, T a, T b, T c, T actual)
{
    using Wide = std::conditional_t<std::is_integral_v<T>, uint64_t, T>; // integers wrap
    const auto toBits = [](T value) { return uint64_t{std::bit_cast<Bits<T>>(value)}; };
    const auto hasBits = [&](uint64_t bits) { return toBits(actual) == static_cast<Bits<T>>(bits); };
    const auto hasValue = [&](auto value) { return isMatch(static_cast<T>(value), actual); };
    const bool isUnordered = std::isnan(a) || std::isnan(b); // instruction sets disagree on such a minimum
    const volatile Wide product = Wide(a) * Wide(b);

    // clang-format off
    if (operation == "mov" || operation == "st_stream") return hasBits(toBits(a));
    if (operation == "svbcast") return hasValue(-7);
    if (operation == "add") return hasValue(Wide(a) + Wide(b));
    if (operation == "sub") return hasValue(Wide(b) - Wide(a));
    if (operation == "minus") return hasValue(Wide(a) - Wide(b));
    if (operation == "muli") return hasValue(Wide(a) * Wide(b));
    if (operation == "abs") return hasValue(std::signbit(a) ? -Wide(a) : Wide(a));
    if (operation == "min") return isUnordered ? hasValue(a) || hasValue(b) : actual == std::min(a, b);
    if (operation == "max") return isUnordered ? hasValue(a) || hasValue(b) : actual == std::max(a, b);
    if (operation == "gt") return hasBits(a > b ? ~0ULL : 0);
    if (operation == "lt") return hasBits(a < b ? ~0ULL : 0);
    if (operation == "eq") return hasBits(a == b ? ~0ULL : 0);
    if (operation == "and") return hasBits(toBits(a) & toBits(b));
    if (operation == "or") return hasBits(toBits(a) | toBits(b));
    if (operation == "xor") return hasBits(toBits(a) ^ toBits(b));
    if (operation == "not") return hasBits(~toBits(a));
    if (operation == "sel") return hasBits(toBits(a > b ? b : c));
    if constexpr (std::is_integral_v<T>)
    {
        if (operation == "mula" || operation == "mula16") return hasValue(product + Wide(c));
        if (operation == "mulh16") return hasValue(static_cast<int64_t>(product) >> 16);
        if (operation == "shfll") return hasBits(toBits(a) << kShiftCount);
        if (operation == "shflr") return hasBits(toBits(a) >> kShiftCount);
        if (operation == "shfar") return hasValue(static_cast<std::make_signed_t<T>>(a) >> kShiftCount);
    }
    else
    {
        // The chip always fuses. The host does where its instruction set can.
        if (operation == "mula") return hasValue(std::fma(a, b, c)) || (!isEmulated && hasValue(product + c));
        if (operation == "div") return isMatch(a / b, actual, isEmulated ? 1 : 0);
        if (operation == "sqrt") return isMatch(std::sqrt(a), actual, isEmulated ? 1 : 0);
    }
    // clang-format on
    CV_Error(Error::StsBadArg, "there is no reference for the operation " + operation);
}

//! Rounds to even and saturates. A value that goes through int32 lanes has no defined result beyond their
//! range.
template <class Dst>
bool isConversionResult(double value, bool isUnsignedSource, Dst actual)
{
    if ((std::is_integral_v<Dst> || isUnsignedSource) && !(std::abs(value) <= INT_MAX))
        return true;
    if constexpr (std::is_integral_v<Dst>)
        value = std::clamp<double>(std::nearbyint(value), std::numeric_limits<Dst>::min(),
                                   std::numeric_limits<Dst>::max());
    return isMatch(static_cast<Dst>(value), actual);
}

//! One run of a kernel. Doubles hold the operands where the check does not depend on their bits.
struct Batch
{
    const Kernel& kernel;
    bool isEmulated;
    const uchar* operands;
    const uchar* results;

    template <class T>
    T getOperand(int index, int lane) const
    {
        T value{};
        dispatchByType(kernel.srcType, [&]<class Src>(Src) {
            value = static_cast<T>(reinterpret_cast<const Src*>(operands)[index * kLaneCount + lane]);
        });
        return value;
    }

    template <class T>
    bool isLaneCorrect(int lane) const
    {
        const std::string operation = kernel.operation;
        const T actual = reinterpret_cast<const T*>(results)[lane];
        const auto countWhere = [&](int first, int count, auto compare, bool asBits) {
            int sum = 0;
            for (int i = 0; i < count; ++i)
                sum += compare(getOperand<double>(0, first + i), getOperand<double>(1, first + i))
                       << (asBits ? i : 0);
            return sum;
        };
        const bool isUntouched =
            std::bit_cast<Bits<T>>(actual) == static_cast<Bits<T>>(0x0101010101010101ULL * kFillByte);
        if (operation == "ld" || operation == "st" || operation == "cvt")
            return isConversionResult(getOperand<double>(0, lane), kernel.srcType == ElementType::UInt32,
                                      actual);
        if (operation == "cast")
            return std::memcmp(operands + lane * sizeof(T), results + lane * sizeof(T), sizeof(T)) == 0;
        if (operation == "any")
            return actual == static_cast<T>(countWhere(0, kLaneCount, std::equal_to(), false) > 0);
        if (operation == "st_mask") // the kernel stores from bit kLaneCount
            return lane / 8 == 1 ? actual == static_cast<T>(countWhere(lane % 8 * 8, 8, std::greater(), true))
                                 : isUntouched;
        if (operation == "extract") // b follows a in memory
            return isMatch(getOperand<T>(0, kExtractedLane + lane), actual);
        if (operation == "permute")
        {
            const int index = getPermutationIndex(lane, kernel.registerLanes);
            return isMatch(index < 0 ? T{} : getOperand<T>(0, lane - lane % kernel.registerLanes + index),
                           actual);
        }
        if (operation == "st_partial")
            return lane < kPartialCount ? isMatch(getOperand<T>(0, lane), actual) : isUntouched;
        return isLanewiseResult(operation, isEmulated, getOperand<T>(0, lane), getOperand<T>(1, lane),
                                getOperand<T>(2, lane), actual);
    }
};

void runOnEmulator(const Kernel& kernel, const uchar* operands, size_t operandBytes, uchar* results,
                   size_t resultBytes)
{
    M7002Model model;
    model.cores = 1;
    m7002::Chip(model).run([&](int) {
        void *src = m7002::vmalloc(operandBytes), *dst = m7002::vmalloc(resultBytes);
        m7002::M7002_datatrans(operands, src, operandBytes);
        m7002::M7002_datatrans(results, dst, resultBytes);
        kernel.run(src, dst);
        m7002::M7002_datatrans(dst, results, resultBytes);
    });
}

//! Returns a description of the first wrong lane, or "".
template <class Dst>
std::string checkBatch(const Kernel& kernel, bool isEmulated, const uchar* operands, size_t operandBytes)
{
    alignas(64) Dst results[kLaneCount];
    auto* resultBytes = reinterpret_cast<uchar*>(results);
    std::memset(results, kFillByte, sizeof(results));
    if (isEmulated)
        runOnEmulator(kernel, operands, operandBytes, resultBytes, sizeof(results));
    else
        kernel.run(operands, results);
    const Batch batch{
        .kernel = kernel, .isEmulated = isEmulated, .operands = operands, .results = resultBytes};
    for (int lane = 0; lane < kLaneCount; ++lane)
        if (!batch.isLaneCorrect<Dst>(lane))
            return format("lane %d is %.17g for a=%.17g, b=%.17g, c=%.17g", lane,
                          static_cast<double>(results[lane]), batch.getOperand<double>(0, lane),
                          batch.getOperand<double>(1, lane), batch.getOperand<double>(2, lane));
    return "";
}

struct Backend
{
    std::string name;
    void (*registerKernels)();
};

void PrintTo(const Backend& backend, std::ostream* stream)
{
    *stream << backend.name;
}

std::vector<Backend> getAvailableBackends()
{
    std::vector<Backend> backends = {{"M7002", m7002::registerDialectKernels},
                                     {"baseline", kRegisterBaselineKernels}};
#if defined(CV_CPU_DISPATCH_MODES_ALL) && defined(CV_CPU_DISPATCH_COMPILE_AVX2)
    if (checkHardwareSupport(CV_CPU_AVX2))
        backends.push_back({"AVX2", cv::ftdsp::opt_AVX2::registerDialectKernels});
#endif
#if defined(CV_CPU_DISPATCH_MODES_ALL) && defined(CV_CPU_DISPATCH_COMPILE_AVX512_SKX)
    if (checkHardwareSupport(CV_CPU_AVX512_SKX))
        backends.push_back({"AVX512_SKX", cv::ftdsp::opt_AVX512_SKX::registerDialectKernels});
#endif
    return backends;
}

using Dialect = testing::TestWithParam<Backend>;

TEST_P(Dialect, operations_match_scalar_arithmetic)
{
    const bool isEmulated = GetParam().name == "M7002";
    registeredKernels.clear();
    GetParam().registerKernels();
    ASSERT_GT(registeredKernels.size(), 100U);
    const char* typeNames[] = {"uint8", "int16", "uint16", "int32", "uint32", "float32", "float64"};
    for (const Kernel& kernel : registeredKernels)
    {
        std::vector<uchar> operands;
        dispatchByType(kernel.srcType, [&]<class Src>(Src) {
            const std::vector<Src> values = makeOperands<Src>();
            operands.resize(values.size() * sizeof(Src));
            std::memcpy(operands.data(), values.data(), operands.size());
        });
        const size_t batchBytes = operands.size() / kBatchCount;
        std::string mismatch;
        for (int i = 0; i < kBatchCount && mismatch.empty(); ++i)
            dispatchByType(kernel.dstType, [&]<class Dst>(Dst) {
                mismatch = checkBatch<Dst>(kernel, isEmulated, &operands[i * batchBytes], batchBytes);
            });
        EXPECT_EQ("", mismatch) << "vec_" << kernel.operation << " from " << typeNames[int(kernel.srcType)]
                                << " through " << typeNames[int(kernel.laneType)] << " lanes to "
                                << typeNames[int(kernel.dstType)];
    }
}

INSTANTIATE_TEST_CASE_P(AvailableBackends, Dialect, testing::ValuesIn(getAvailableBackends()));

} // namespace

void dialect::registerKernel(const Kernel& kernel)
{
    registeredKernels.push_back(kernel);
}

} // namespace opencv_test
