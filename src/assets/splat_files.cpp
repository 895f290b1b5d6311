#include "assets/splat_files.h"

#include <algorithm>

#include "assets/gltf.h"
#include "assets/ply.h"
#include "assets/sog.h"
#include "assets/spz.h"
#include "io/file_set.h"
#include "io/files.h"

namespace diorama::assets {

namespace {

Result<SplatSet> decode_dot_splat(ByteView file) {
  struct Record {
    vec3 centre;
    vec3 size;
    glm::u8vec4 colour;
    glm::u8vec4 turn;
  };
  if (file.size() % sizeof(Record) != 0 || file.size() / sizeof(Record) > most_splats) {
    return fail("is cut short, or is no .splat file: that has 32 bytes for each point");
  }
  SplatSet set;
  set.splats.reserve(file.size() / sizeof(Record));
  for (size_t at = 0; at < file.size(); at += sizeof(Record)) {
    const auto record = read_as<Record>(&file[at]);
    const vec4 turn = vec4(record.turn) / 127.5F - 1.0F;
    set.splats.push_back({record.centre, record.size, quat(turn.x, turn.y, turn.z, turn.w),
                          vec3(record.colour) / 255.0F, record.colour.a / 255.0F});
  }
  return set;
}

Result<SplatSet> read_any(Bytes file, const io::Source& source, const std::string& path,
                          Workers& workers, Problems& problems) {
  const std::string extension = io::extension_of(path);
  if (is_spz(file, path)) {
    return read_spz(std::move(file));
  }
  if (extension == ".splat") {
    return decode_dot_splat(file);
  }
  if (extension == ".sog") {
    const auto inner = io::source_of(DIORAMA_TRY(io::decode_zip(file)), source.name_of(path));
    const std::string record(sog_record);
    return decode_sog(DIORAMA_TRY(inner->read(record, problems)), *inner, record, problems);
  }
  if (extension == ".json") {
    return decode_sog(file, source, path, problems);
  }
  if (is_gltf(path)) {
    return decode_gltf_splats(file, source, path, workers, problems);
  }
  if (extension == ".ply" || text_of(file).starts_with("ply")) {
    return decode_ply(file);
  }
  return fail("is not a splat file: give SPZ, PLY, SOG, .splat or glTF");
}

}  // namespace

bool is_spz(ByteView file, std::string_view path) {
  const std::string_view start = text_of(file);
  return io::extension_of(path) != ".splat" &&
         (start.starts_with("\x1f\x8b") || start.starts_with("NGSP") ||
          (io::extension_of(path) == ".spz" && !start.starts_with("ply")));
}

bool is_splat_file(std::string_view path) {
  return std::ranges::contains(std::array<std::string_view, 4>{".spz", ".ply", ".sog", ".splat"},
                               io::extension_of(path)) ||
         lower_case(path.substr(path.rfind('/') + 1)) == sog_record;
}

Result<SplatSet> read_splats(Bytes file, const io::Source& source, const std::string& path,
                             Workers& workers, Problems& problems) {
  const std::string name = source.name_of(path);
  SplatSet set =
      DIORAMA_TRY(in_file(name, read_any(std::move(file), source, path, workers, problems)));
  if (const size_t dropped = drop_unusable(set); dropped != 0) {
    problems.add({name, "",
                  text("has {} points that are not numbers or are out of reach, and are "
                       "left out",
                       dropped)},
                 Severity::warning);
  }
  if (set.splats.empty()) {
    return in_file<SplatSet>(name, fail("holds no splats"));
  }
  return set;
}

Result<SplatCloud> decode_splats(Bytes file, const io::Source& source, const std::string& path,
                                 Workers& workers, Problems& problems) {
  if (is_spz(file, path)) {
    return decode_spz(std::move(file), workers);
  }
  const SplatSet set = DIORAMA_TRY(read_splats(std::move(file), source, path, workers, problems));
  SplatCloud cloud = make_cloud(set.splats, options_for(set), workers);
  cloud.linear = set.linear;
  return cloud;
}

}  // namespace diorama::assets
