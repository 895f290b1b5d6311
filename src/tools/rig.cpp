#include <diorama/rig.h>

#include "formats/jolt_authoring/authoring.h"
#include "io/output.h"
#include "scene/rigs.h"

namespace diorama {

Result<Rig> read_rig(const std::string& file, std::vector<Problem>* warnings) {
  return guarded([&]() -> Result<Rig> {
    Problems problems;
    const io::Location location = DIORAMA_TRY(io::locate(file));
    const Bytes bytes = DIORAMA_TRY(
        location.source->read(location.file, problems, formats::jolt_authoring::check_size));
    Result<Rig> rig = formats::jolt_authoring::read(bytes, file, problems);
    if (rig && warnings != nullptr) {
      warnings->append_range(problems.list());
    }
    return rig;
  });
}

Result<> write_rig(const Rig& rig, const std::string& file) {
  return guarded([&]() -> Result<> {
    Problems problems;
    scene::check_rig(rig, file, "", "shapes", problems);
    DIORAMA_TRY(problems.status());
    const std::string json = formats::jolt_authoring::write(rig);
    // What cannot be read again, being too large for one thing, is not written.
    DIORAMA_TRY(formats::jolt_authoring::read(bytes_of(json), file, problems));
    return io::write_output(file, FileKind::authoring, bytes_of(json));
  });
}

}  // namespace diorama
