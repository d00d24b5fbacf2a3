// SPDX-License-Identifier: Apache-2.0

#include "module_loader.hpp"

#include "append_only_list.hpp"

#include "../src/common/verbose.hpp"

#include <cstdio>
#include <cstring>
#include <ctime>

#include <dlfcn.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace cv::ftdsp::preload {
namespace {

constexpr int kLoadTimeoutMilliseconds = 1000;

constexpr const char* kEntrySymbols[] = {
#define FTDSP_DROP_IN(name, ...) "ftdsp_preload_" #name,
#include "drop_ins.inc"
#undef FTDSP_DROP_IN
};

constinit AppendOnlyList<OpenCvLibrary> libraries;

long long getMonotonicMilliseconds()
{
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000LL + time.tv_nsec / 1000000;
}

//! A thread's start routine; `argument` is the OpenCvLibrary.
void* loadModule(void* argument)
{
    auto& library = *static_cast<OpenCvLibrary*>(argument);
    dlopen(library.path, RTLD_LAZY | RTLD_NOLOAD); // never closed, since addresses inside it are cached
    if (library.isSupported)
    {
        // RTLD_NOW, since binding a symbol lazily can take the loader's lock.
        if (void* module = dlopen(FTDSP_MODULE_SONAME, RTLD_NOW))
            for (int i = 0; i < static_cast<int>(DropIn::count); ++i)
                library.entries[i] = dlsym(module, kEntrySymbols[i]);
        else
            std::fprintf(stderr, "ftdsp: the preload library is inactive: %s\n", dlerror());
    }
    library.isLoadFinished = true;
    return nullptr;
}

/** A constructor that holds the loader's lock may be waiting for the calling thread, if that is a worker.
So any thread but the main one leaves dlopen to a new thread, and waits for it with a timeout. */
void startLoading(OpenCvLibrary& library)
{
    pthread_t thread{};
    if (syscall(SYS_gettid) != getpid() && pthread_create(&thread, nullptr, loadModule, &library) == 0)
        pthread_detach(thread);
    else
        loadModule(&library);
}

[[gnu::destructor]] void printInactivityReasons()
{
    if (!isVerboseRequested())
        return;
    bool isAnyCalled = false;
    libraries.find([&](const OpenCvLibrary& library) {
        isAnyCalled = true;
        if (!library.isSupported)
            std::fprintf(stderr, "ftdsp: the preload library is inactive for %s: it was built for %s\n",
                         library.path, FTDSP_IMGPROC_SONAME);
        return false;
    });
    if (!isAnyCalled)
        std::fprintf(stderr,
                     "ftdsp: the preload library is inactive: this process called no replaced function "
                     "of a shared OpenCV library\n");
}

} // namespace

const OpenCvLibrary& attachToLibrary(const SymbolDefinition& definition)
{
    OpenCvLibrary* library = libraries.find([&](const OpenCvLibrary& candidate) {
        return std::strcmp(candidate.path, definition.libraryPath) == 0;
    });
    if (!library) // racing threads add duplicates, which is harmless
    {
        const char* path = strdup(definition.libraryPath);
        if (!path)
            std::abort();
        library = &libraries.emplace(path, std::strcmp(definition.soname, FTDSP_IMGPROC_SONAME) == 0,
                                     getMonotonicMilliseconds() + kLoadTimeoutMilliseconds);
        startLoading(*library);
    }
    while (!library->isLoadFinished && getMonotonicMilliseconds() < library->loadDeadlineMilliseconds)
        usleep(100);
    return *library;
}

} // namespace cv::ftdsp::preload
