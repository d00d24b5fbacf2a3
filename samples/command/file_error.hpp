// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_FILE_ERROR_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_FILE_ERROR_HPP

#include <filesystem>
#include <stdexcept>

namespace command {

using Path = std::filesystem::path;

struct FileError : std::runtime_error
{
    FileError(const Path& file, const std::string& cause) : std::runtime_error(file.string() + ": " + cause)
    {}
};

} // namespace command

#endif
