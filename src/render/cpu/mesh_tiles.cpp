#include "render/cpu/mesh_tiles.h"

#include "render/cpu/lights.h"
#include "render/cpu/raster.h"

namespace diorama::render::cpu {
namespace {

constexpr size_t samples = sample_places.size();
/// Translucent surfaces behind this many others are left out.
constexpr int most_peels = 16;

using Samples = Raster<samples>;
using Colours = std::array<uint32_t, tile_pixels>;

/// A face's share of a pixel.
struct Fragment {
  uint32_t face;
  uint16_t pixel;
  uint8_t covered;  ///< Samples.
  uint8_t first;    ///< Of those.
};

/// What a thread needs to draw a tile. It is kept, since it is too large to make for each.
struct Bench {
  Samples raster;
  Samples::Nearness opaque;
  Samples::Nearness peeled;
  MeshLayer further;
  std::vector<std::pair<const Draw*, std::vector<Fragment>>> by_material;
  std::vector<uint32_t> material_of;         ///< For each face.
  std::array<uint64_t, tile_pixels> sums{};  ///< Four channels of 16 bits.
};

template <class Kept>
Kept& of_this_thread() {
  thread_local const auto kept = std::make_unique<Kept>();
  return *kept;
}

/// Sorts the faces by what shades them, and returns how many such looks there are.
size_t find_materials(Bench& bench) {
  size_t count = 0;
  bench.material_of.clear();
  const Draw* last = nullptr;
  size_t found = 0;
  for (const Face& face : bench.raster.faces) {
    const Draw* draw = face.triangle->draw;
    if (std::exchange(last, draw) != draw) {
      const auto known = std::span(bench.by_material).first(count);
      found = std::ranges::find_if(known,
                                   [&](const auto& other) {
                                     return other.first->material == draw->material &&
                                            other.first->state.topology == draw->state.topology;
                                   }) -
              known.begin();
      if (found == count) {
        bench.by_material.resize(std::max(bench.by_material.size(), ++count));
        bench.by_material[found].first = draw;
        bench.by_material[found].second.clear();
      }
    }
    bench.material_of.push_back(found);
  }
  return count;
}

/// One for each face that some sample of a pixel sees.
void find_fragments(Bench& bench, uint32_t group) {
  const std::array<Ints, samples>& seen = bench.raster.seen[group];
  for (size_t sample = 0; sample < samples; ++sample) {
    auto is_first = seen[sample] != every(Samples::no_face);
    Ints covered = every(1);
    for (size_t other = 0; other < samples; ++other) {
      const auto same = seen[other] == seen[sample];
      is_first = other < sample ? hn::AndNot(same, is_first) : is_first;
      covered -= other > sample ? hn::VecFromMask(ints, same) : every(0);
    }
    if (hn::AllFalse(ints, is_first)) {
      continue;
    }
    std::array<int32_t, lanes> faces;
    std::array<int32_t, lanes> counts;
    hn::StoreU(seen[sample], ints, faces.data());
    hn::StoreU(covered, ints, counts.data());
    for (uint64_t bits = hn::BitsFromMask(ints, is_first); bits != 0; bits &= bits - 1) {
      const uint32_t lane = std::countr_zero(bits);
      bench.by_material[bench.material_of[faces[lane]]].second.emplace_back(
          faces[lane], group * lanes + lane, counts[lane], sample);
    }
  }
}

/// `fragments` are eight, of which the first `count` matter.
void shade_eight(Bench& bench, const Fragment* fragments, size_t count, const Draw& draw,
                 const MeshLight& light) {
  Points points;
  for (size_t lane = 0; lane < lanes; ++lane) {
    Face& face = bench.raster.faces[fragments[lane].face];
    if (!face.has_planes) {
      face.make_planes();
    }
    points.faces[lane] = &face;
  }
  Ints faces;
  Ints rest;
  hn::LoadInterleaved2(ints, reinterpret_cast<const int32_t*>(fragments), faces, rest);
  // A face that covers part of a pixel is shaded where it does, and not from values outside it.
  const Ints place = hn::IfThenElse((hn::ShiftRight<16>(rest) & every(255)) == every(samples),
                                    every(samples), hn::ShiftRight<24>(rest));
  const auto offset = [&](int axis) {
    const std::array<float, lanes> table{sample_places[0][axis], sample_places[1][axis],
                                         sample_places[2][axis], sample_places[3][axis], 0.5F};
    return hn::TableLookupLanes(hn::LoadU(floats, table.data()), hn::IndicesFromVec(floats, place));
  };
  points.x = to_floats((hn::ShiftRight<2>(rest) & every(28)) | (rest & every(3))) + offset(0);
  points.y =
      to_floats((hn::ShiftRight<5>(rest) & every(28)) | (hn::ShiftRight<2>(rest) & every(3))) +
      offset(1);
  std::array<int32_t, lanes> colours;
  hn::StoreU(colour_at(points, draw, light, bench.raster.corner), ints, colours.data());
  for (size_t lane = 0; lane < count; ++lane) {
    const uint64_t colour = static_cast<uint32_t>(colours[lane]);
    bench.sums[fragments[lane].pixel] +=
        ((colour | colour << 24) & 0x00ff00ff00ff00ff) * fragments[lane].covered;
  }
}

/// Shades a group that sees one face and nothing else, as most do. False for any other.
bool shade_whole(Bench& bench, uint32_t group, const MeshLight& light, Colours& colours) {
  const std::array<Ints, samples>& seen = bench.raster.seen[group];
  const int32_t number = hn::GetLane(seen[0]);
  const Ints first = every(number);
  if (number == Samples::no_face ||
      !hn::AllTrue(ints, ((seen[0] ^ first) | (seen[1] ^ first) | (seen[2] ^ first) |
                          (seen[3] ^ first)) == every(0))) {
    return false;
  }
  Face& face = bench.raster.faces[number];
  if (!face.has_planes) {
    face.make_planes();
  }
  const vec2 corner = vec2(pixel_at(group * lanes)) + 0.5F;
  Points points{.x = to_floats(hn::Iota(ints, 0) & every(3)) + corner.x,
                .y = to_floats(hn::ShiftRight<2>(hn::Iota(ints, 0))) + corner.y};
  points.faces.fill(&face);
  hn::StoreU(colour_at(points, *face.triangle->draw, light, bench.raster.corner), ints,
             reinterpret_cast<int32_t*>(&colours[size_t{group} * lanes]));
  return true;
}

void shade_tile(Bench& bench, const MeshLight& light, Colours& colours) {
  const size_t materials = find_materials(bench);
  std::array<bool, tile_groups> mixed{};
  for (uint32_t group = 0; group < tile_groups; ++group) {
    if (!bench.raster.is_touched(group)) {
      std::fill_n(&colours[size_t{group} * lanes], lanes, 0);
    } else if (!shade_whole(bench, group, light, colours)) {
      mixed[group] = true;
      find_fragments(bench, group);
      std::fill_n(&bench.sums[size_t{group} * lanes], lanes, 0x0002000200020002);
    }
  }
  for (auto& [draw, fragments] : std::span(bench.by_material).first(materials)) {
    const size_t count = fragments.size();
    fragments.resize(divide_up<size_t>(count, lanes) * lanes,
                     count != 0 ? fragments.back() : Fragment());
    for (size_t at = 0; at < count; at += lanes) {
      shade_eight(bench, &fragments[at], std::min<size_t>(lanes, count - at), *draw, light);
    }
  }
  for (size_t first = 0; first < tile_pixels; first += lanes) {
    for (size_t pixel = first; mixed[first / lanes] && pixel < first + lanes; ++pixel) {
      const uint64_t mean = bench.sums[pixel] >> 2 & 0x00ff00ff00ff00ff;
      colours[pixel] = static_cast<uint32_t>(mean | mean >> 24);
    }
  }
}

/// The nearness of the samples that see a face, and 0 for the others.
HWY_INLINE Quad seen_in(const Samples& raster, uint32_t group) {
  Quad near{all(0), all(0), all(0), all(0)};
  for (size_t sample = 0; raster.is_touched(group) && sample < samples; ++sample) {
    near[sample] = hn::IfThenZeroElse(
        hn::RebindMask(floats, raster.seen[group][sample] == every(Samples::no_face)),
        raster.nearness[group][sample]);
  }
  return near;
}

/// That of the nearest sample, for splats to blend against.
void write_depths(const Samples& raster, MeshLayer& layer) {
  for (uint32_t group = 0; group < tile_groups; ++group) {
    const Quad near = seen_in(raster, group);
    const Floats most = hn::Max(hn::Max(near[0], near[1]), hn::Max(near[2], near[3]));
    hn::Store(hn::IfThenElseZero(most > all(0), all(1) / most), floats,
              &layer.depths[size_t{group} * lanes]);
  }
}

/// A pixel has the depth and thing of the nearest face that brings it to be half covered, taken at
/// the pixel's middle.
void survey_tile(const Samples& raster, const View& view, const Survey& survey) {
  for (uint32_t group = 0; group < tile_groups && !survey.depth.empty(); ++group) {
    if (!raster.is_touched(group)) {
      continue;
    }
    const Quad near = seen_in(raster, group);
    const Floats second = hn::Max(hn::Min(hn::Max(near[0], near[1]), hn::Max(near[2], near[3])),
                                  hn::Max(hn::Min(near[0], near[1]), hn::Min(near[2], near[3])));
    Ints chosen = raster.seen[group][0];
    for (size_t sample = 1; sample < samples; ++sample) {
      chosen = hn::IfThenElse(hn::RebindMask(ints, near[sample] == second),
                              raster.seen[group][sample], chosen);
    }
    for (uint64_t bits = hn::BitsFromMask(floats, second > all(0)); bits != 0; bits &= bits - 1) {
      const uint32_t lane = std::countr_zero(bits);
      const glm::uvec2 own = pixel_at(group * lanes + lane);
      const glm::uvec2 pixel = raster.corner + own;
      if (pixel.x >= view.width || pixel.y >= view.height) {
        continue;
      }
      const Face& face = raster.faces[hn::ExtractLane(chosen, lane)];
      const float sampled = hn::ExtractLane(second, lane);
      // A face that is seen edge on has any depth beside itself.
      const float middle = std::clamp(
          glm::dot(face.weights[0] + face.weights[1] + face.weights[2], vec3(vec2(own) + 0.5F, 1)),
          0.8F * sampled, 1.25F * sampled);
      const size_t place = size_t{pixel.y} * view.width + pixel.x;
      if (const Draw& draw = *face.triangle->draw;
          draw.object == nullptr || !draw.object->overlay) {
        survey.depth[place] = 1 / middle;
        if (!survey.things.empty()) {
          survey.things[place] = draw.object != nullptr ? draw.object->thing : no_index;
        }
      }
    }
  }
}

/// Puts `further` behind what a layer holds.
void add_behind(MeshLayer& layer, const MeshLayer& further) {
  for (size_t pixel = 0; pixel < tile_pixels; ++pixel) {
    const uint32_t through = 256 - (layer.colours[pixel] >> 24) - (layer.colours[pixel] >> 31);
    const uint32_t behind = further.colours[pixel];
    layer.colours[pixel] += ((behind & 0xff00ff) * through >> 8 & 0xff00ff) |
                            ((behind >> 8 & 0xff00ff) * through & 0xff00ff00);
    layer.depths[pixel] = layer.depths[pixel] > 0 ? layer.depths[pixel] : further.depths[pixel];
  }
}

MeshLayer& add_layer(MeshTile& drawn) {
  std::unique_ptr<MeshLayer>& layer = drawn.layers[drawn.count++];
  layer = layer ? std::move(layer) : std::make_unique<MeshLayer>();
  return *layer;
}

void take_layer(Bench& bench, const BinnedMeshes& meshes, MeshLayer& layer) {
  write_depths(bench.raster, layer);
  if (meshes.light != nullptr) {
    shade_tile(bench, *meshes.light, layer.colours);
  } else {
    layer.colours.fill(0);
  }
}

/// Peels the translucent surfaces off one by one, from the front.
void draw_translucent(Bench& bench, const BinnedMeshes& meshes, size_t tile, MeshTile& drawn) {
  Samples& raster = bench.raster;
  for (uint32_t group = 0; group < tile_groups; ++group) {
    bench.opaque[group] = seen_in(raster, group);
  }
  const size_t first = drawn.count;
  for (int peel = 0; peel < (meshes.light != nullptr ? most_peels : 1); ++peel) {
    raster.clear(raster.corner, &bench.opaque);
    meshes.layers[1].for_each_in(tile, [&](const Triangle& triangle) {
      raster.draw(triangle, true, peel != 0 ? &bench.peeled : nullptr);
    });
    if (raster.faces.empty()) {
      break;
    }
    MeshLayer& layer = peel < 2 ? add_layer(drawn) : bench.further;
    take_layer(bench, meshes, layer);
    if (peel == 0) {
      survey_tile(raster, meshes.view, meshes.survey);
    } else if (peel > 1) {
      add_behind(*drawn.layers[first + 1], layer);
    }
    for (uint32_t group = 0; group < tile_groups; ++group) {
      const Ints colour =
          hn::LoadU(ints, reinterpret_cast<const int32_t*>(&layer.colours[size_t{group} * lanes]));
      const Mask hides = hn::RebindMask(floats, hn::ShiftRight<24>(colour) == every(-1));
      bench.peeled[group] = seen_in(raster, group);
      for (Floats& limit : bench.peeled[group]) {
        // The two faces beside an edge may differ in their last bits.
        limit = hn::IfThenZeroElse(hides, limit * (1 - 1e-6F));
      }
    }
  }
  std::reverse(drawn.layers.begin() + first, drawn.layers.begin() + drawn.count);
}

template <size_t Count>
const Raster<Count>& draw_casters(const Triangles& casters, size_t tile, uint32_t side,
                                  float bias) {
  auto& raster = of_this_thread<Raster<Count>>();
  raster.clear(glm::uvec2(tile % (side / tile_side), tile / (side / tile_side)) * tile_side);
  casters.for_each_in(
      tile, [&](const Triangle& triangle) { raster.draw(triangle, false, nullptr, bias); });
  return raster;
}

template <class Value>
void write_group(const std::array<Value, lanes>& values, glm::uvec2 corner, uint32_t side,
                 std::span<Value> map) {
  for (size_t row = 0; row < 2; ++row) {
    std::copy_n(&values[row * block_side], block_side, &map[(corner.y + row) * side + corner.x]);
  }
}

}  // namespace

void draw_mesh_tile(const BinnedMeshes& meshes, size_t tile, MeshTile& drawn) {
  drawn.count = 0;
  const bool has_glass = meshes.layers[1].any_in(tile);
  if (!has_glass && !meshes.layers[0].any_in(tile)) {
    return;
  }
  auto& bench = of_this_thread<Bench>();
  const uint32_t columns = meshes.view.padded().x / tile_side;
  bench.raster.clear(glm::uvec2(tile % columns, tile / columns) * tile_side);
  meshes.layers[0].for_each_in(
      tile, [&](const Triangle& triangle) { bench.raster.draw(triangle, true); });
  if (!bench.raster.faces.empty()) {
    take_layer(bench, meshes, add_layer(drawn));
    survey_tile(bench.raster, meshes.view, meshes.survey);
  }
  if (has_glass) {
    draw_translucent(bench, meshes, tile, drawn);
  }
}

void draw_shadow_tile(const Triangles& casters, size_t tile, uint32_t side, std::span<float> map) {
  constexpr float bias = 1.5F;  // texels
  const Raster<1>& raster = draw_casters<1>(casters, tile, side, bias);
  for (uint32_t group = 0; group < tile_groups; ++group) {
    std::array<float, lanes> near;
    hn::StoreU(raster.is_touched(group) ? raster.nearness[group][0] : all(0), floats, near.data());
    write_group(near, raster.corner + pixel_at(group * lanes), side, map);
  }
}

void draw_cover_tile(const Triangles& casters, size_t tile, uint32_t side,
                     std::span<uint8_t> covered, std::span<float> map) {
  const Samples& raster = draw_casters<samples>(casters, tile, side, 0);
  for (uint32_t group = 0; group < tile_groups; ++group) {
    Floats most = all(0);
    Ints count = every(0);
    for (const Floats near : seen_in(raster, group)) {
      most = hn::Max(most, near);
      count -= hn::BitCast(ints, hn::VecFromMask(floats, near > all(0)));
    }
    std::array<float, lanes> near;
    std::array<uint8_t, lanes> counts;
    hn::StoreU(most, floats, near.data());
    hn::StoreU(hn::DemoteTo(hn::FixedTag<uint8_t, lanes>(), count), hn::FixedTag<uint8_t, lanes>(),
               counts.data());
    write_group(near, raster.corner + pixel_at(group * lanes), side, map);
    write_group(counts, raster.corner + pixel_at(group * lanes), side, covered);
  }
}

}  // namespace diorama::render::cpu
