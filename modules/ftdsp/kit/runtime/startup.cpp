// SPDX-License-Identifier: Apache-2.0

// Starts a board program with its data, heap and stack at 36-bit addresses in DDR, which is what the DMA
// registers can hold. The link options place the data, and redirect the C library's call of main to here.

#include "board.hpp"

#include <cstring>
#include <malloc.h>
#include <sys/mman.h>
#include <ucontext.h>

// The program defines one of these. m7002-cc renames `void main`, whose return value would be arbitrary.
extern "C" [[gnu::weak, gnu::visibility("default")]] int runIntMain(int argc, char** argv) __asm__("main");
extern "C" [[gnu::weak, gnu::visibility("default")]] void m7002_void_main(int argc, char** argv);

namespace cv::ftdsp::kit {
namespace {

constexpr uintptr_t kStackBase = 0xF'0000'0000;
constexpr size_t kStackBytes = size_t{1} << 30;

int argumentCount;
char** arguments;

void runProgram()
{
    if (runIntMain)
        std::exit(runIntMain(argumentCount, arguments));
    m7002_void_main(argumentCount, arguments);
    std::exit(EXIT_SUCCESS);
}

void prepareContext(ucontext_t& context)
{
    if (!runIntMain && !m7002_void_main)
        CV_Error(Error::StsError, "the program defines no main function");
    mallopt(M_MMAP_MAX, 0); // keeps large blocks in the heap, which follows the data
    getcontext(&context);
    context.uc_stack.ss_size = kStackBytes;
    context.uc_stack.ss_sp = mmap(toPointer(kStackBase), kStackBytes, PROT_READ | PROT_WRITE,
                                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0);
    if (context.uc_stack.ss_sp == MAP_FAILED)
        CV_Error_(Error::StsNoMem, ("cannot map the stack at 0x%zx: %s", kStackBase, std::strerror(errno)));
    makecontext(&context, runProgram, 0);
}

} // namespace

extern "C" [[gnu::visibility("default")]] int __wrap_main(int argc, char** argv)
{
    argumentCount = argc;
    arguments = argv;
    ucontext_t context{};
    callOnBoard([&](Board&) { prepareContext(context); });
    std::atexit([] { callOnBoard([](Board& board) { board.finish(); }); });
    return setcontext(&context);
}

} // namespace cv::ftdsp::kit
