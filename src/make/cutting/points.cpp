#include "make/cutting/points.h"

#include <algorithm>
#include <ranges>

#include "assets/splat_files/ply.h"
#include "assets/splat_files/splat_files.h"
#include "scene/rules.h"

namespace diorama::make::cutting {

Result<Points> Points::read(const io::Source& source, const std::string& path,
                            const Placement& placement, Workers& workers) {
  return in_file(source.name_of(path), [&]() -> Result<Points> {
    Problems warnings;
    Bytes file = DIORAMA_TRY(source.read(path, warnings));
    Points points;
    points.placement_ = placement;
    points.to_world_ = scene::transform_of(placement);
    if (assets::is_spz(file, path)) {
      points.spz_ = std::make_shared<assets::SpzPoints>(
          DIORAMA_TRY(assets::SpzPoints::read(std::move(file))));
    } else {
      points.set_ =
          DIORAMA_TRY(assets::read_splats(std::move(file), source, path, workers, warnings));
      assets::leave_linear_light(points.set_);
    }
    // Nothing writes the first version any more.
    if (points.spz_ && points.spz_->arrays.header.version == 1) {
      points.set_ = points.stored(
          std::vector(std::from_range, std::views::iota(0U, static_cast<uint32_t>(points.size()))));
      points.spz_ = nullptr;
    }
    return points;
  }());
}

assets::SplatSet Points::stored(std::span<const uint32_t> indices) const {
  if (spz_) {
    assets::SplatSet set = spz_->blank_set(indices.size());
    for (size_t at = 0; at < indices.size(); ++at) {
      spz_->unpack_into(set, at, indices[at]);
    }
    return set;
  }
  assets::SplatSet set{.degree = set_.degree, .antialiased = set_.antialiased, .blur = set_.blur};
  set.splats.reserve(indices.size());
  for (const uint32_t index : indices) {
    set.splats.push_back(set_.splats[index]);
    set.harmonics.append_range(std::span(set_.harmonics).subspan(index * set.terms(), set.terms()));
  }
  return set;
}

Nearby Points::within(const Bounds& box) const {
  std::vector<uint32_t> indices;
  for (uint32_t index = 0; index < size(); ++index) {
    if (const vec3 point = centre(index); glm::clamp(point, box.min, box.max) == point) {
      indices.push_back(index);
    }
  }
  return some(std::move(indices));
}

Nearby Points::some(std::vector<uint32_t> indices) const {
  constexpr size_t at_once = 1 << 16;
  Nearby nearby{.indices = std::move(indices)};
  nearby.splats.reserve(nearby.indices.size());
  for (const auto part : std::span(nearby.indices) | std::views::chunk(at_once)) {
    for (const Splat& splat : stored(part).splats) {
      nearby.splats.push_back(
          {transform_point(to_world_, splat.centre), splat.size * placement_.scale,
           to_glm(placement_.rotation) * splat.rotation, splat.colour, splat.opacity});
    }
  }
  return nearby;
}

assets::SplatSet Points::taken(std::span<const uint32_t> indices, const Pose& frame,
                               Workers& workers) const {
  assets::SplatSet set = stored(indices);
  assets::transform(set, frame.inverse().matrix() * to_world_, workers);
  return set;
}

Bytes Points::rewritten(Changes changes) const {
  std::vector<uint32_t> models;
  models.reserve(changes.added.size());
  for (const Changes::Added& added : changes.added) {
    models.push_back(added.like.value_or(0));
  }
  assets::SplatSet fresh = stored(models);
  const Pose back = scene::pose_of(placement_).inverse();
  for (size_t at = 0; at < models.size(); ++at) {
    const auto& [splat, like] = changes.added[at];
    fresh.splats[at] = {back * splat.centre / placement_.scale, splat.size / placement_.scale,
                        back.rotation * splat.rotation, splat.colour, splat.opacity};
    std::fill_n(fresh.harmonics.begin() + static_cast<ptrdiff_t>(at * fresh.terms()),
                like ? 0 : fresh.terms(), vec3(0));
  }
  std::ranges::sort(changes.dropped);
  if (spz_) {
    return spz_->rewritten(changes.dropped, fresh);
  }
  std::vector<uint32_t> kept;
  std::ranges::set_difference(std::views::iota(0U, static_cast<uint32_t>(size())), changes.dropped,
                              std::back_inserter(kept));
  assets::SplatSet whole = stored(kept);
  whole.append(fresh);
  return assets::encode_ply(whole);
}

}  // namespace diorama::make::cutting
