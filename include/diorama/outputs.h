#pragma once

#include <diorama/error.h>

#include <functional>

namespace diorama {

// Every function that writes a file to a name that you give follows one rule: it replaces only an
// empty file or a file of its own kind, and never one of its own inputs. Anything else is an error.

class World;
struct Picture;
struct RenderOptions;

/// The kinds of file that Diorama writes. A file's kind is judged by its content, not its name.
enum class FileKind : std::uint8_t {
  png,
  pfm,
  wav,
  spz,
  ply,
  navmesh,
  package,    ///< A `.ferret`.
  state,      ///< A saved state.
  authoring,  ///< A Jolt authoring file.
  sog,
  webp,
  mp4,
};

/// Checks, without writing anything, that an output of this kind may be written to `file`. Fails if
/// the file holds something else, or is one of the files that the world is made from.
Result<> check_output(const World& world, const std::string& file, FileKind kind);

/// Names the files for the images of one frame. An image whose name is empty is not written.
struct PictureFiles {
  std::string colour;  ///< As `write_png` writes it.
  std::string depth;   ///< As `write_depth` writes it.
  std::string ids;     ///< As `write_thing_ids` writes it.
};

/// Draws one frame and writes its images. If one of the names is refused, nothing is written.
/// `retouch` may change the colour first.
Result<> render_to_files(World& world, const RenderOptions& options, const PictureFiles& files,
                         const std::function<void(Picture&)>& retouch = {});

}  // namespace diorama
