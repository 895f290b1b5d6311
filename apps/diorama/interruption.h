#pragma once

// Ctrl-C and its like, for a command that has something to write before it ends.

namespace cli {

/// From now on, SIGINT, SIGTERM and SIGHUP only end standard input, and are noted.
void catch_interruptions();
bool is_interrupted();
/// Ends the program as the signal would have, if one was noted.
void end_if_interrupted();

}  // namespace cli
