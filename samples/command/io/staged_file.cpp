// SPDX-License-Identifier: Apache-2.0

#include "staged_file.hpp"

#include "../terminal.hpp"

#include <atomic>
#include <csignal>
#include <cstring>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include <fcntl.h>
#include <semaphore.h>
#include <sys/stat.h>
#include <unistd.h>

namespace command {
namespace {

namespace fs = std::filesystem;

std::mutex stagingMutex; // a signal waits for a commit, and nothing is staged or committed after a signal
std::map<Path, Path> finalPathByDirectory;
bool hasCommitted = false;

std::atomic<int> receivedSignal;
sem_t signalSemaphore;

void handleSignal(int signal)
{
    receivedSignal = signal;
    sem_post(&signalSemaphore);
}

//! Runs on its own thread, so a signal takes effect at once, even inside a long library call.
void waitForSignal()
{
    while (sem_wait(&signalSemaphore) != 0)
        ;
    const std::scoped_lock lock(stagingMutex);
    for (const auto& [directory, finalPath] : finalPathByDirectory)
    {
        // The rename stops the main thread from creating files in it.
        const Path renamed = directory.string() + "-deleted";
        std::error_code error;
        fs::rename(directory, renamed, error);
        fs::remove_all(error ? directory : renamed, error);
    }
    printError(hasCommitted ? "interrupted after the output was written"
                            : "interrupted; nothing was written");
    std::signal(receivedSignal, SIG_DFL);
    std::raise(receivedSignal);
}

void checkSystemCall(const Path& file, bool succeeded)
{
    if (!succeeded)
        throw FileError(file, std::strerror(errno));
}

//! Gives `staged` the owner and permissions of `target`, and flushes it, so that a crash leaves one of them
//! whole.
void prepareReplacement(const Path& staged, const Path& target)
{
    struct stat status = {};
    if (stat(target.c_str(), &status) != 0)
        return;
    const int descriptor = open(staged.c_str(), O_WRONLY | O_CLOEXEC);
    checkSystemCall(target, descriptor >= 0);
    std::ignore = fchown(descriptor, status.st_uid, status.st_gid); // only root may give a file away
    fchmod(descriptor, status.st_mode & ALLPERMS);
    const bool isFlushed = fsync(descriptor) == 0;
    checkSystemCall(target, close(descriptor) == 0 && isFlushed);
}

std::vector<Path> listKnownSidecars(const Path& file)
{
    std::vector<Path> sidecars;
    for (const char* suffix : {".aux.xml", ".ovr", ".ovr.aux.xml", ".msk", ".msk.ovr", ".msk.aux.xml"})
        sidecars.emplace_back(file.string() + suffix);
    // A shapefile of the same name shares the .prj.
    if (file.extension() == ".asc" && fs::exists(file) && !fs::exists(Path(file).replace_extension(".shp")))
        sidecars.push_back(Path(file).replace_extension(".prj"));
    return sidecars;
}

} // namespace

void installSignalHandlers()
{
    sem_init(&signalSemaphore, 0, 0);
    std::thread(waitForSignal).detach();
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
        if (std::signal(signal, handleSignal) == SIG_IGN)
            std::signal(signal, SIG_IGN); // as under nohup
    std::signal(SIGXFSZ, SIG_IGN);        // the write then fails with EFBIG
}

StagedFile::StagedFile(const Path& file) : finalPath_(file), target_(fs::weakly_canonical(fs::absolute(file)))
{
    if (fs::exists(target_) && !fs::is_regular_file(target_))
        throw FileError(file, "it is not a regular file");
    checkSystemCall(file, !fs::exists(target_) || access(target_.c_str(), W_OK) == 0);
    std::string directory = target_.parent_path() / ".ftdsp-XXXXXX";
    const std::scoped_lock lock(stagingMutex);
    checkSystemCall(file, mkdtemp(directory.data()) != nullptr);
    directory_ = directory;
    finalPathByDirectory[directory_] = file;
    if (std::error_code error; !fs::create_directory(getStagedPath().parent_path(), error))
    {
        rmdir(directory_.c_str());
        throw FileError(file, error.message());
    }
}

StagedFile::~StagedFile()
{
    const std::scoped_lock lock(stagingMutex);
    std::error_code ignored;
    fs::remove_all(directory_, ignored);
}

Path StagedFile::makeScratchPath()
{
    return directory_ / ("scratch" + std::to_string(scratchCount_++) + ".tif");
}

void StagedFile::commit()
{
    const Path staged = getStagedPath();
    std::map<Path, Path> newSidecars;
    for (const Path& path : fs::directory_iterator(staged.parent_path()))
        if (path != staged)
            newSidecars[finalPath_.parent_path() / path.filename()] = path;
    const std::vector<Path> oldSidecars = listKnownSidecars(finalPath_);
    prepareReplacement(staged, target_);
    for (const auto& [destination, source] : newSidecars)
        prepareReplacement(source, destination);

    const std::scoped_lock lock(stagingMutex);
    checkSystemCall(finalPath_, std::rename(staged.c_str(), target_.c_str()) == 0);
    hasCommitted = true;
    for (const auto& [destination, source] : newSidecars)
        if (std::rename(source.c_str(), destination.c_str()) != 0) // a symbolic link can cross file systems
            fs::copy_file(source, destination, fs::copy_options::overwrite_existing);
    for (const Path& sidecar : oldSidecars)
        if (!newSidecars.contains(sidecar))
            fs::remove(sidecar);
}

std::string hideStagingPaths(std::string message)
{
    const std::scoped_lock lock(stagingMutex);
    for (const auto& [directory, finalPath] : finalPathByDirectory)
        for (const Path& path : {directory / "output" / finalPath.filename(), directory})
            for (size_t index = 0; (index = message.find(path.string())) != std::string::npos;)
                message.replace(index, path.string().size(), finalPath.string());
    return message;
}

} // namespace command
