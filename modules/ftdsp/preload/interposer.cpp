// SPDX-License-Identifier: Apache-2.0

// The preload library's definitions of OpenCV's functions. It links to nothing but libc, and loads the module
// only into a process that calls one of them in the OpenCV that the module was built for.

#include "append_only_list.hpp"
#include "module_loader.hpp"

#include <cstdio>

namespace cv::ftdsp::preload {
namespace {

//! A process may hold several OpenCVs, so each call site has its own binding.
struct SymbolBinding
{
    const void* caller;
    void* original;
    const OpenCvLibrary* library;
    bool isCalledByOpenCV;
};

constinit AppendOnlyList<SymbolBinding> bindings[static_cast<int>(DropIn::count)];

const SymbolBinding& findBinding(int index, const char* symbol, const void* caller)
{
    if (const auto* binding = bindings[index].find([&](const auto& known) { return known.caller == caller; }))
        return *binding;
    const SymbolDefinition original = findOriginalDefinition(symbol, caller);
    if (!original.address)
    {
        std::fprintf(stderr, "ftdsp: %s was called, but libopencv_imgproc is not loaded\n", symbol);
        std::abort();
    }
    return bindings[index].emplace(caller, original.address, &attachToLibrary(original),
                                   original.isInCallerLibrary);
}

template <class... Parameters>
struct CallForwarder
{
    int index;
    const SymbolBinding& binding;

    void operator()(Parameters... arguments) const
    {
        using Original = void (*)(Parameters...);
        using Entry = void (*)(Original, bool, Parameters...);
        const auto original = reinterpret_cast<Original>(binding.original);
        if (void* entry = binding.library->entries[index].load(std::memory_order_acquire))
            reinterpret_cast<Entry>(entry)(original, binding.isCalledByOpenCV, arguments...);
        else
            original(arguments...);
    }
};

//! The first argument only supplies the parameter types.
template <class... Parameters>
CallForwarder<Parameters...> makeForwarder(void (*)(Parameters...), DropIn dropIn, const char* symbol,
                                           const void* caller)
{
    const int index = static_cast<int>(dropIn);
    return {index, findBinding(index, symbol, caller)};
}

} // namespace
} // namespace cv::ftdsp::preload

namespace cv {

class _InputArray;
class _OutputArray;
using InputArray = const _InputArray&;
using OutputArray = const _OutputArray&;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FTDSP_DROP_IN(name, function, symbol, parameters, arguments, ...)                                    \
    [[gnu::visibility("default")]] void function parameters                                                  \
    {                                                                                                        \
        ftdsp::preload::makeForwarder(static_cast<void(*) parameters>(nullptr),                              \
                                      ftdsp::preload::DropIn::name, symbol, __builtin_return_address(0))     \
            arguments;                                                                                       \
    }
// NOLINTEND(bugprone-macro-parentheses)
#include "drop_ins.inc"

} // namespace cv
