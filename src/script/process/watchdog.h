#pragma once

// Holds this process to a deadline, by a signal that comes as it uses CPU time.

namespace diorama::script::watchdog {

/// Both are called from a signal handler. `late` is called once the deadline has passed, and
/// `stuck` if the script has still not stopped a little later.
void start(void (*late)(), void (*stuck)());

/// The CPU time that the process has used.
double now();
/// Infinity is none.
void set_deadline(double seconds);

}  // namespace diorama::script::watchdog
