#include <utility>

#include "commands.h"

int main(int count, char** words) {
  return std::to_underlying(cli::run(count, words, [](cli::Command program) {
    for (const auto add :
         {cli::add_play,   cli::add_render, cli::add_bench,   cli::add_sim,      cli::add_requests,
          cli::add_new,    cli::add_export, cli::add_record,  cli::add_make,     cli::add_add,
          cli::add_edits,  cli::add_check,  cli::add_convert, cli::add_validate, cli::add_format,
          cli::add_info,   cli::add_sample, cli::add_navmesh, cli::add_keygen,   cli::add_pack,
          cli::add_verify, cli::add_unpack}) {
      add(program);
    }
  }));
}
