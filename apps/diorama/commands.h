#pragma once

#include "arguments.h"

namespace cli {

// Each adds one command to the program.
void add_add(Command program);
void add_bench(Command program);
void add_check(Command program);
void add_convert(Command program);
/// `cut`, `clean`, `place`, `remove` and `undo`.
void add_edits(Command program);
void add_export(Command program);
void add_new(Command program);
void add_record(Command program);
void add_make(Command program);
void add_format(Command program);
void add_info(Command program);
void add_keygen(Command program);
void add_navmesh(Command program);
void add_pack(Command program);
void add_unpack(Command program);
void add_verify(Command program);
void add_play(Command program);
void add_render(Command program);
void add_requests(Command program);
void add_sample(Command program);
void add_sim(Command program);
void add_validate(Command program);

}  // namespace cli
