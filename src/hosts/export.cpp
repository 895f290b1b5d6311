// Puts a game and the program that plays it into one folder.

#include <diorama/shipping.h>

#include "game/session.h"
#include "io/file_set.h"
#include "io/own_files.h"

namespace diorama {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view launcher = R"launcher(#!/bin/sh
# Plays the game. It takes the flags of `diorama play`, such as --continue and --size 800x450.
here=$(readlink -f "$0" 2>/dev/null || echo "$0")
case $here in */*) here=${here%/*} ;; *) here=. ;; esac
exec "$here/bin/diorama" play "$here/game/{}.ferret" "$@"
)launcher";

/// Copies the installation that is running. A build that has not been installed is installed first.
Result<> add_program(const fs::path& to) {
  const io::Scratch scratch = DIORAMA_TRY(io::Scratch::make(to / "installed"));
  fs::path from = io::own_file("licences", "").parent_path().parent_path().parent_path();
  if (std::error_code absent; from.empty() && fs::exists(DIORAMA_BUILD, absent)) {
    from = scratch.path();
    DIORAMA_TRY(
        io::run_program({DIORAMA_CMAKE, "--install", DIORAMA_BUILD, "--strip", "--prefix", from}));
  }
  if (std::error_code absent; !fs::exists(from / "lib/diorama/licences", absent)) {
    return fail(
        "export needs a Diorama that is installed with its libraries, as DIORAMA_BUNDLE does");
  }
  fs::create_directories(to / "bin");
  fs::create_directories(to / "lib");
  fs::copy(from / "lib/diorama", to / "lib/diorama",
           fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  for (const char* file : {"bin/diorama", "lib/libdiorama.so.1"}) {
    fs::copy_file(from / file, to / file);
  }
  fs::create_directory_symlink("lib/diorama/licences", to / "licences");
  return {};
}

Result<PackageInfo> add_package(Engine& engine, const std::string& address, const fs::path& file) {
  if (io::extension_of(address) != ".ferret") {
    return pack(engine, address, file);
  }
  // Its bytes stay as they are, and so does its signature.
  const auto [source, path] = DIORAMA_TRY(engine::Core::of(engine).locate(address));
  Problems warnings;
  DIORAMA_TRY(io::write_file(file, DIORAMA_TRY(source->read(path, warnings))));
  return verify(engine, file);
}

}  // namespace

Result<PackageInfo> export_game(Engine& engine, const std::string& game,
                                const std::string& folder) {
  return guarded([&]() -> Result<PackageInfo> {
    DIORAMA_TRY(io::check_vacant(folder));
    Game mounting(engine);
    const auto addresses = DIORAMA_TRY(engine::Session::of(mounting).mount_with_dependencies(game));
    PackageInfo own = mounting.packages().front();
    if (own.levels.empty()) {
      return fail_in(game, "has no level to play");
    }
    DIORAMA_TRY(io::fill_folder(folder, [&](const fs::path& draft) -> Result<> {
      for (const auto& [id, address] : addresses) {
        const PackageInfo added =
            DIORAMA_TRY(add_package(engine, address, draft / "game" / (id + ".ferret")));
        own = id == own.id ? added : own;
      }
      std::string script(launcher);
      DIORAMA_TRY(
          io::write_file(draft / "play", bytes_of(script.replace(script.find("{}"), 2, own.id))));
      fs::permissions(draft / "play",
                      fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                      fs::perm_options::add);
      return add_program(draft);
    }));
    return own;
  });
}

}  // namespace diorama
