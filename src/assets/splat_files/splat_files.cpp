#include "assets/splat_files/splat_files.h"

#include <algorithm>
#include <ranges>

#include "assets/gltf/gltf.h"
#include "assets/splat_files/ply.h"
#include "assets/splat_files/sog.h"
#include "assets/splat_files/spz.h"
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
    return read_spz(std::move(file), workers);
  }
  if (extension == ".splat") {
    return decode_dot_splat(file);
  }
  if (extension == ".ksplat") {
    return decode_ksplat(file);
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
    return decode_ply(file, workers);
  }
  return fail("is not a splat file: give SPZ, PLY, SOG, .splat, .ksplat or glTF");
}

/// Drops all but the runs, which are in order.
Result<> keep_runs(SplatSet& set, std::span<const StreamedSog::Run> runs) {
  if (const size_t end = runs.back().first + runs.back().count; end > set.splats.size()) {
    return fail("has {} points, and its streamed SOG asks for {}", set.splats.size(), end);
  }
  size_t kept = 0;
  for (const auto [first, count] : runs) {
    if (first != kept) {
      std::copy_n(&set.splats[first], count, &set.splats[kept]);
      std::copy_n(set.harmonics.begin() + first * set.terms(), count * set.terms(),
                  set.harmonics.begin() + kept * set.terms());
    }
    kept += count;
  }
  set.splats.resize(kept);
  set.harmonics.resize(kept * set.terms());
  return {};
}

/// The usable points of one file, or of some runs of it.
Result<SplatSet> read_single(Bytes file, const io::Source& source, const std::string& path,
                             Workers& workers, Problems& problems,
                             std::span<const StreamedSog::Run> runs = {}) {
  const std::string name = source.name_of(path);
  SplatSet set =
      DIORAMA_TRY(in_file(name, read_any(std::move(file), source, path, workers, problems)));
  DIORAMA_TRY(runs.empty() ? Result<>() : in_file(name, keep_runs(set, runs)));
  const auto warn = [&](std::string message) { problems.warn({name, "", std::move(message)}); };
  if (const size_t dropped = drop_unusable(set); dropped != 0) {
    warn(text("has {} points that are not numbers or are out of reach, and are left out", dropped));
  }
  if (set.splats.empty()) {
    return fail_in(name, "holds no splats");
  }
  if (set.origin != glm::dvec3(0)) {
    warn(text("lies far from the origin, so {}, {}, {} is taken from its positions", set.origin.x,
              set.origin.y, set.origin.z));
  }
  return set;
}

/// Reads the files of a streamed SOG's finest level within a budget, and its surroundings, a few at
/// a time. `take` gets each on the calling thread, in order, with the count of all.
Result<> read_streamed(ByteView record, const io::Source& source, const std::string& path,
                       Workers& workers, Problems& problems, size_t budget,
                       const std::function<void(const SplatSet&, size_t)>& take) {
  const StreamedSog sog =
      DIORAMA_TRY(in_file(source.name_of(path), StreamedSog::read(record, source, path)));
  const auto read_part = [&](const StreamedSog::Part& part) {
    return source.read(part.file, problems).and_then([&](Bytes bytes) {
      return read_single(std::move(bytes), source, part.file, workers, problems, part.runs);
    });
  };
  Result<SplatSet> far = sog.environment.empty() ? SplatSet() : read_part({sog.environment});
  if (!far) {
    problems.warn(far.error());
    far = SplatSet();
  }
  const StreamedSog::Level& level = sog.within(budget);
  const size_t all = level.points + far->splats.size();
  if (all > most_splats) {
    return fail_in(source.name_of(path), "holds more than the limit of {} points", most_splats);
  }
  for (const StreamedSog::Part& part : level.parts) {
    source.prefetch(part.file);
  }
  for (const auto batch : level.parts | std::views::chunk(std::min(workers.threads(), 8U))) {
    std::vector<Result<SplatSet>> sets(batch.size());
    workers.for_each(sets.size(), [&](size_t at) { sets[at] = read_part(batch[at]); });
    for (Result<SplatSet>& set : sets) {
      take(DIORAMA_TRY(std::move(set)), all);
    }
  }
  if (!far->splats.empty()) {
    take(*far, all);
  }
  return {};
}

SplatCloud cloud_of(const SplatSet& set, Workers& workers) {
  SplatCloud cloud = make_cloud(set.splats, options_for(set), workers);
  cloud.linear = set.linear;
  return cloud;
}

}  // namespace

bool is_spz(ByteView file, std::string_view path) {
  const std::string_view start = text_of(file);
  return io::extension_of(path) != ".splat" &&
         (start.starts_with("\x1f\x8b") || start.starts_with("NGSP") ||
          (io::extension_of(path) == ".spz" && !start.starts_with("ply")));
}

bool is_streamed(std::string_view path) {
  return lower_case(path).ends_with(streamed_sog_record);
}

bool is_splat_file(std::string_view path) {
  return io::has_extension(path, {".spz", ".ply", ".sog", ".splat", ".ksplat"}) ||
         lower_case(path.substr(path.rfind('/') + 1)) == sog_record || is_streamed(path);
}

Result<SplatSet> read_splats(Bytes file, const io::Source& source, const std::string& path,
                             Workers& workers, Problems& problems) {
  if (!is_streamed(path)) {
    return read_single(std::move(file), source, path, workers, problems);
  }
  SplatSet all;
  DIORAMA_TRY(read_streamed(file, source, path, workers, problems, SIZE_MAX,
                            [&](const SplatSet& part, size_t count) {
                              all.splats.reserve(count);
                              all.harmonics.reserve(count * part.terms());
                              all.append(part);
                            }));
  return all;
}

Result<SplatCloud> decode_splats(Bytes file, const io::Source& source, const std::string& path,
                                 Workers& workers, Problems& problems, size_t budget) {
  if (is_spz(file, path)) {
    return decode_spz(std::move(file), workers);
  }
  if (!is_streamed(path)) {
    return cloud_of(DIORAMA_TRY(read_single(std::move(file), source, path, workers, problems)),
                    workers);
  }
  std::vector<SplatCloud> parts;
  DIORAMA_TRY(read_streamed(
      file, source, path, workers, problems, budget,
      [&](const SplatSet& part, size_t) { parts.push_back(cloud_of(part, workers)); }));
  return joined(std::move(parts));
}

}  // namespace diorama::assets
