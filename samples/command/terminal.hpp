// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_TERMINAL_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_TERMINAL_HPP

// Messages and the progress bar, on standard error.

#include <string>

namespace command {

//! Notes and warnings are held until flushMessages() or the progress bar, so that a failure prints one line.
void printNote(const std::string& message);
void printWarning(const std::string& message);

//! Erases the progress bar, and prints the held messages.
void flushMessages();

//! Erases the progress bar, and prints `message` as one line. It is thread-safe.
void printError(std::string message);

//! Prints a line that scripts may parse, on standard output.
void printResult(const std::string& line);

//! Gives the next stage `share` of the part of the bar that the earlier stages have left.
void beginProgressStage(double share);

//! Sets the completed fraction of the current stage. The bar appears on a terminal after 200 ms.
void updateProgress(double fraction);

} // namespace command

#endif
