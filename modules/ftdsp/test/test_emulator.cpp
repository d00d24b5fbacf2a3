// SPDX-License-Identifier: Apache-2.0

// The emulator's checks and its cycle model. Each expected cycle count is derived by hand from the latencies.

#include "test_precomp.hpp"

#include "../src/m7002/chip.hpp"
#include "../src/m7002/vector_unit.hpp"

#include <numeric>

namespace opencv_test {
namespace {

using namespace cv::ftdsp::m7002;

class Emulator : public testing::Test
{
protected:
    //! Runs program(block) on a 4 KB block of vector memory, with DMA of 16 bytes per cycle after 100 cycles.
    template <class Program>
    static M7002Report runProgram(Program program, int coreCount = 1)
    {
        M7002Model model;
        model.cores = coreCount;
        model.dmaBytesPerCycle = 16;
        model.dmaStartupCycles = 100;
        model.scalarAccessCycles = 10;
        Chip chip(model);
        chip.run([&](int) { program(vmalloc<uchar>(4096)); });
        return chip.report();
    }

    static void issueRepeatedly(int count, Op op, bool isDependent)
    {
        VectorRegister value = immediate(0);
        for (int i = 0; i < count; ++i)
            value = execute(op, isDependent ? value : immediate(0));
    }

    alignas(4) uchar ddr_[4096] = {};
};

#define RUN_PROGRAM(...) runProgram([&]([[maybe_unused]] uchar* am) { __VA_ARGS__; })
#define EXPECT_PROGRAM_ERROR(expectedSubstring, ...) EXPECT_ERROR(expectedSubstring, RUN_PROGRAM(__VA_ARGS__))
#define EXPECT_CYCLES(expected, ...) EXPECT_EQ(expected, RUN_PROGRAM(__VA_ARGS__).cycles)

TEST_F(Emulator, rejects_invalid_accesses)
{
    EXPECT_PROGRAM_ERROR("out of vector memory", vmalloc(kVectorMemoryBytes - 4095));
    EXPECT_PROGRAM_ERROR("misaligned vector load", load(am + 2));
    EXPECT_PROGRAM_ERROR("misaligned vector store", store(immediate(0), am + 1));
    EXPECT_PROGRAM_ERROR("64 bytes at offset 4036", load(am + 4096 - 60));
    EXPECT_PROGRAM_ERROR("12 bytes at offset 4088", store(immediate(0), am + 4096 - 8, 3));
    EXPECT_PROGRAM_ERROR("this core's vector memory", store(immediate(0), ddr_));
    EXPECT_PROGRAM_ERROR("laneCount is 17", load(am, 17));
    EXPECT_ERROR("inside Chip::run", load(ddr_));
}

TEST_F(Emulator, rejects_invalid_transfers)
{
    EXPECT_PROGRAM_ERROR("65537 rows", dma_start(ddr_, am, 65537, 1, 0, 0));
    EXPECT_PROGRAM_ERROR("65536 words", dma_start(ddr_, am, 1, 65536, 0, 0));
    EXPECT_PROGRAM_ERROR("-1 words", dma_start(ddr_, am, 1, -1, 0, 0));
    EXPECT_PROGRAM_ERROR("gap of 32768", dma_start(ddr_, am, 2, 1, 32768, 0));
    EXPECT_PROGRAM_ERROR("misaligned DMA", dma_start(ddr_ + 1, am, 1, 1, 0, 0));
    EXPECT_PROGRAM_ERROR("7 bytes, which is not a multiple of 4", M7002_datatrans(ddr_, am, 7));
    EXPECT_PROGRAM_ERROR("drop the last 8", M7002_datatrans(ddr_, am, 256 * 1024 + 8));
    EXPECT_PROGRAM_ERROR("different memories", M7002_datatrans(am, am + 64, 64));
    EXPECT_PROGRAM_ERROR("out-of-range DMA", dma_start(ddr_, am + 4, 1, 1024, 0, 0));
    EXPECT_PROGRAM_ERROR("did not start", dma_wait({1}));
}

TEST_F(Emulator, rejects_races_with_a_transfer)
{
    EXPECT_PROGRAM_ERROR("in the destination", dma_start(ddr_, am, 1, 16, 0, 0), load(am));
    EXPECT_PROGRAM_ERROR("in the source", dma_start(am, ddr_, 1, 16, 0, 0), store(immediate(0), am + 60));
    EXPECT_PROGRAM_ERROR("DMA race", dma_start(ddr_, am, 2, 1, 0, 64), load(am + 8));
    EXPECT_PROGRAM_ERROR("ended with a transfer", dma_start(ddr_, am, 1, 16, 0, 0));
    // This load lies exactly in the gap between the two rows.
    EXPECT_NO_THROW(RUN_PROGRAM(const Transfer transfer = dma_start(ddr_, am, 2, 1, 0, 64); load(am + 4);
                                dma_wait(transfer)));
}

TEST_F(Emulator, rejects_an_invalid_model)
{
    M7002Model model;
    model.cores = 3;
    EXPECT_ERROR("cores is 3", setM7002Model(model));
}

TEST_F(Emulator, gap_is_the_bytes_after_a_row)
{
    const int source[] = {1, 2, -1, 3, 4, -1};
    std::vector<int> actual(4);
    RUN_PROGRAM(dma_wait(dma_start(source, am, 2, 2, 4, 0)), M7002_datatrans(am, actual.data(), 16));
    EXPECT_EQ(std::vector<int>({1, 2, 3, 4}), actual);
}

TEST_F(Emulator, transfers_256_kb_at_full_bandwidth)
{
    constexpr int kBytes = 256 * 1024;
    std::vector<int> expected(kBytes / 4), actual(kBytes / 4);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_CYCLES(2 * (100 + kBytes / 16), void* block = vmalloc(kBytes);
                  M7002_datatrans(expected.data(), block, kBytes);
                  M7002_datatrans(block, actual.data(), kBytes));
    EXPECT_EQ(expected, actual);
}

TEST_F(Emulator, peak_memory_is_the_largest_run_on_one_core)
{
    Chip chip;
    chip.run([](int core) { vmalloc(1000 + 5000 * size_t(core)), vmalloc(64); });
    chip.run([](int) { vmalloc(128); });
    EXPECT_EQ(6016 + 64, chip.report().amPeakBytes); // a block is rounded up to 64 bytes
}

TEST_F(Emulator, dependent_instructions_add_their_latencies)
{
    const M7002Report report = RUN_PROGRAM(store(execute(Op::FloatMulAdd, load(am)), am));
    EXPECT_EQ(8 + 6 + 4, report.cycles);
    EXPECT_EQ(18 - 3, report.latencyStallCycles);
    EXPECT_EQ(1, report.macOps);
    EXPECT_EQ(2, report.loadStoreOps);
    EXPECT_CYCLES(120 * 6, issueRepeatedly(120, Op::FloatMulAdd, true));
}

TEST_F(Emulator, independent_instructions_fill_the_slots)
{
    EXPECT_CYCLES(300 / 3 - 1 + 6, issueRepeatedly(300, Op::FloatMulAdd, false));
    EXPECT_CYCLES(120 - 1 + 3, issueRepeatedly(120, Op::FloatAdd, false));
    EXPECT_CYCLES(120, issueRepeatedly(120, Op::And, false));
}

TEST_F(Emulator, broadcasts_take_the_two_scalar_slots)
{
    EXPECT_CYCLES(12 / 2 - 1 + 4, for (int i = 0; i < 12; ++i) broadcast(&i);
                  issueRepeatedly(9, Op::And, false));
}

TEST_F(Emulator, loads_move_above_arithmetic_but_not_above_a_store)
{
    EXPECT_CYCLES(8 + 4, execute(Op::FloatMul, load(am)), execute(Op::FloatMul, load(am)));
    EXPECT_CYCLES(8 + 4 + 1 + 8, store(execute(Op::FloatMul, load(am)), am), load(am + 64));
}

TEST_F(Emulator, iterations_do_not_overlap)
{
    // An increment, a comparison, the branch and its delay slots.
    EXPECT_CYCLES(10 * (2 + 1 + 6), for (int i = 0; i < 10; ++i) endIteration());
    // The body fills the delay slots. Each iteration but the first waits 5 cycles for its pointers.
    EXPECT_CYCLES(10 * (8 + 4) + 9 * 5, for (int i = 0; i < 10; ++i) execute(Op::FloatMul, load(am)),
                  endIteration());
}

TEST_F(Emulator, control_register_writes_delay_vector_instructions)
{
    const uint8_t first[kLanes] = {}, second[kLanes] = {};
    const VectorRegister zero = immediate(0);
    EXPECT_CYCLES(3 + 1 + 3, shuffleWords(first, zero, zero), shuffleWords(first, zero, zero));
    EXPECT_CYCLES(3 + 3 + 3, shuffleWords(first, zero, zero), shuffleWords(second, zero, zero));
    EXPECT_CYCLES(3 + 3 + 6, store(zero, am, 5), execute(Op::FloatMulAdd, zero));
}

TEST_F(Emulator, dma_overlaps_computation_and_cores_share_the_bus)
{
    const auto makeProgram = [&](int scalarAccesses) {
        return [this, scalarAccesses](uchar* am) {
            const Transfer transfer = dma_start(ddr_, am, 1, 400, 0, 0);
            chargeScalar(scalarAccesses);
            dma_wait(transfer);
        };
    };
    const M7002Report partialOverlap = runProgram(makeProgram(15));
    EXPECT_EQ(100 + 1600 / 16, partialOverlap.cycles);
    EXPECT_EQ(50, partialOverlap.dmaStallCycles);
    EXPECT_EQ(1600, partialOverlap.dmaBytes);
    EXPECT_EQ(300, runProgram(makeProgram(30)).cycles);
    EXPECT_EQ(100 + 2 * 100, runProgram(makeProgram(0), 2).cycles);
    EXPECT_CYCLES(100 + 50 * 32 / 16, dma_wait(dma_start(ddr_, am, 50, 1, 4, 0)));
}

} // namespace
} // namespace opencv_test
