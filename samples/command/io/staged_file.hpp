// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_IO_STAGED_FILE_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_IO_STAGED_FILE_HPP

#include "../file_error.hpp"

namespace command {

/** Makes SIGINT, SIGTERM and SIGHUP delete every staging directory and then end the process by the same
signal. Call it once, before the first StagedFile. */
void installSignalHandlers();

//! A temporary directory beside an output file, in which the file and its sidecars are built.
class StagedFile
{
public:
    //! Throws if `file` cannot be written.
    explicit StagedFile(const Path& file);
    ~StagedFile();
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;

    const Path& getFinalPath() const { return finalPath_; }

    //! Where to write. Every other file in its directory is a sidecar.
    Path getStagedPath() const { return directory_ / "output" / finalPath_.filename(); }

    //! A new path for a temporary TIFF that commit() ignores.
    Path makeScratchPath();

    //! Replaces the file and its sidecars, and deletes the sidecars that described the old file.
    void commit();

private:
    Path finalPath_, target_, directory_;
    int scratchCount_ = 0;
};

//! Replaces the paths inside a staging directory in `message` with the paths that the user gave.
std::string hideStagingPaths(std::string message);

} // namespace command

#endif
