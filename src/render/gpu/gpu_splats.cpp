#include "render/gpu/gpu_splats.h"

#include <algorithm>
#include <bit>

#include "shaders.inc"

namespace diorama::render {
namespace {

// These follow splat.wgsl and project.wgsl.
constexpr uint32_t gpu_tile_side = 16;
constexpr uint32_t bin_side = 64;
constexpr size_t projected_bytes = 32;

enum Counter : uint8_t {
  slots,
  splats_in_view,
  pairs_made,
  pairs_kept,
  pairs_wanted,
  longest_list,
  counter_count
};
using Counters = std::array<uint32_t, counter_count>;

struct alignas(16) ScreenUniform {
  glm::uvec2 size;
  glm::uvec2 bins;
  vec2 tangent;
  float focal;
  uint32_t groups;
  Rect part;
  std::array<Rect, Layers::count> drawn;
  uint32_t stride;
  uint32_t plane;
  uint32_t has_sky;
  uint32_t background;
  uint32_t pair_capacity;
};

struct alignas(uniform_stride) ObjectUniform {
  vec3 eye;
  float scale;
  vec3 right;
  uint32_t first_chunk;
  vec3 down;
  uint32_t chunk_count;
  vec3 ahead;
  uint32_t plane;
  uint32_t count;
  uint32_t harmonic_terms;
  uint32_t antialiased;
  uint32_t rotation_in_bytes;
  uint32_t linear;
  uint32_t lit;
  uint32_t takes_shadow;
  uint32_t adds_light;
  float blur;
};

glm::uvec2 squares_over(const Rect& part, uint32_t side) {
  return (part.max - part.min + side - 1U) / side;
}

}  // namespace

GpuSplats::GpuSplats(Gpu& gpu, GpuAssets& assets)
    : gpu_(gpu),
      assets_(assets),
      project_(gpu.kernel(
          gpu.shader({wgsl::colour, wgsl::scan, wgsl::splat, wgsl::shading, wgsl::project}),
          "project")),
      blend_(
          gpu.kernel(gpu.shader({wgsl::colour, wgsl::splat, wgsl::shading, wgsl::blend}), "blend")),
      by_depth_(gpu, slots, splats_in_view),
      pairs_(gpu, pairs_made, pairs_kept),
      counters_(gpu.buffer(sizeof(Counters), WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc)),
      counters_read_(gpu.buffer(sizeof(Counters), WGPUBufferUsage_MapRead)) {
  const Shader binning = gpu.shader({wgsl::scan, wgsl::splat, wgsl::bin});
  count_pairs_ = gpu.kernel(binning, "count_pairs");
  make_pairs_ = gpu.kernel(binning, "make_pairs");
  find_starts_ = gpu.kernel(binning, "find_starts");
  find_longest_ = gpu.kernel(binning, "find_longest");
}

void GpuSplats::describe_screen(const VisibleSplats& visible, const Rect& part,
                                const Canvas& canvas) {
  const View& view = canvas.view;
  const Layers& layers = canvas.layers;
  const ScreenUniform screen{{view.width, view.height},
                             squares_over(part, bin_side),
                             view.tangent,
                             view.focal,
                             groups_for(visible.slots),
                             part,
                             layers.drawn,
                             view.padded().x,
                             static_cast<uint32_t>(view.plane_size()),
                             layers.has_sky,
                             layers.background,
                             static_cast<uint32_t>(pairs_.capacity())};
  gpu_.fill(screen_, bytes_of_value(screen), WGPUBufferUsage_Uniform);
  gpu_.write(counters_, 0, bytes_of(Counters{visible.slots}));
}

Result<> GpuSplats::project(const VisibleSplats& visible) {
  std::vector<ObjectUniform> uniforms;
  std::vector<const GpuAsset*> copies;
  for (const ObjectView& local : visible.objects) {
    const assets::SplatCloud& cloud = *local.cloud;
    uniforms.push_back({local.eye, local.object->scale, local.right, local.first_chunk, local.down,
                        local.chunk_count, local.ahead, plane_words(cloud), cloud.count,
                        cloud.harmonic_terms, cloud.antialiased,
                        cloud.rotation_coding == assets::RotationCoding::three_bytes,
                        local.object->linear, local.object->lit, local.takes_shadow(),
                        local.object->cloud->linear, cloud.blur});
    copies.push_back(DIORAMA_TRY(assets_.upload(local.cloud)));
  }
  gpu_.fill(objects_, bytes_of(uniforms), WGPUBufferUsage_Uniform);
  gpu_.fill(chunks_, bytes_of(visible.chunks), WGPUBufferUsage_Storage);
  for (size_t index = 0; index < uniforms.size(); ++index) {
    constexpr uint32_t most_across = 4096;
    const uint32_t chunks = uniforms[index].chunk_count;
    gpu_.dispatch(project_,
                  {{0, screen_},
                   {1, objects_, index * uniform_stride, uniform_stride},
                   {2, chunks_},
                   {3, copies[index]->points},
                   {4, copies[index]->harmonics},
                   {5, splats_},
                   {6, by_depth_.keys()},
                   {7, by_depth_.values()},
                   {8, shading_}},
                  std::min(chunks, most_across), divide_up(chunks, most_across));
  }
  return {};
}

void GpuSplats::bin(const VisibleSplats& visible, uint32_t bins) {
  const uint32_t groups = groups_for(visible.slots);
  gpu_.reserve(group_pairs_, groups * sizeof(uint32_t), WGPUBufferUsage_Storage);
  gpu_.reserve(bin_starts_, (bins + 1) * sizeof(uint32_t), WGPUBufferUsage_Storage);
  gpu_.dispatch(
      count_pairs_,
      {{0, screen_}, {1, counters_}, {2, splats_}, {3, by_depth_.values()}, {4, group_pairs_}},
      groups);
  gpu_.dispatch(make_pairs_,
                {{0, screen_},
                 {1, counters_},
                 {2, splats_},
                 {3, by_depth_.values()},
                 {4, group_pairs_},
                 {5, pairs_.keys()},
                 {6, pairs_.values()}},
                groups);
  pairs_.sort(counters_, pairs_.capacity(), std::max(1, std::bit_width(bins - 1)));
  gpu_.dispatch(find_starts_, {{0, screen_}, {1, counters_}, {5, pairs_.keys()}, {7, bin_starts_}},
                divide_up(bins + 1, 64U));
  gpu_.dispatch(find_longest_, {{0, screen_}, {1, counters_}, {7, bin_starts_}}, 1);
}

Result<> GpuSplats::end_stage(Stages& stages, std::string_view name) {
  if (stages.wait_for_gpu) {
    DIORAMA_TRY(gpu_.finish());
    stages.end(name);
  }
  return {};
}

Result<bool> GpuSplats::draw_part(const VisibleSplats& visible, const Rect& part,
                                  const Canvas& canvas, Stages& stages) {
  const glm::uvec2 bins = squares_over(part, bin_side);
  const glm::uvec2 tiles = squares_over(part, gpu_tile_side);
  // Only the GPU learns how many pairs a view makes. A frame that made more than there was room
  // for is drawn again, so no splat is ever lost.
  for (size_t pairs = visible.slots;;) {
    if (std::max(visible.slots * projected_bytes, pairs * sizeof(uint32_t)) >
        gpu_.largest_binding()) {
      return false;
    }
    gpu_.reserve(splats_, visible.slots * projected_bytes, WGPUBufferUsage_Storage);
    by_depth_.reserve(visible.slots);
    pairs_.reserve(pairs);
    describe_screen(visible, part, canvas);
    DIORAMA_TRY(project(visible));
    DIORAMA_TRY(end_stage(stages, "project"));
    by_depth_.sort(counters_, visible.slots, 32);
    DIORAMA_TRY(end_stage(stages, "sort"));
    bin(visible, bins.x * bins.y);
    DIORAMA_TRY(end_stage(stages, "bin"));
    gpu_.dispatch(blend_,
                  {{0, screen_},
                   {1, splats_},
                   {2, pairs_.keys()},
                   {3, pairs_.values()},
                   {4, bin_starts_},
                   {5, canvas.planes},
                   {6, canvas.picture},
                   {8, shading_},
                   {9, canvas.shadows}},
                  tiles.x, tiles.y);
    gpu_.copy(counters_, counters_read_, sizeof(Counters));
    const auto counters =
        read_as<Counters>(DIORAMA_TRY(gpu_.map(counters_read_, sizeof(Counters))).bytes.data());
    stages.end(stages.wait_for_gpu ? "blend" : "splats");
    pairs = counters[pairs_wanted];
    if (pairs <= pairs_.capacity()) {
      stages.stats.splats_in_view += counters[splats_in_view];
      stages.stats.splat_tile_pairs += counters[pairs_kept];
      stages.stats.longest_tile_list =
          std::max<size_t>(stages.stats.longest_tile_list, counters[longest_list]);
      return true;
    }
  }
}

Result<> GpuSplats::draw(const VisibleSplats& visible, const Canvas& canvas, Stages& stages) {
  gpu_.fill(shading_, bytes_of_value<ShadingUniform>(canvas.shading), WGPUBufferUsage_Uniform);
  const View& view = canvas.view;
  std::vector<Rect> parts;
  // A picture with too much in it is halved until each part fits.
  const auto draw_or_halve = [&](const VisibleSplats& splats, const Rect& part) -> Result<> {
    if (DIORAMA_TRY(draw_part(splats, part, canvas, stages))) {
      return {};
    }
    const glm::uvec2 bins = squares_over(part, bin_side);
    const int axis = int{bins.y >= bins.x};
    if (bins[axis] == 1) {
      return fail(
          "{} splats within {} pixels are more than the buffers of {} hold; draw them on the CPU",
          splats.slots, bin_side, gpu_.name());
    }
    std::array halves{part, part};
    halves[0].max[axis] = halves[1].min[axis] = part.min[axis] + bins[axis] / 2 * bin_side;
    parts.append_range(halves);
    return {};
  };
  DIORAMA_TRY(draw_or_halve(visible, {{0, 0}, {view.width, view.height}}));
  while (!parts.empty()) {
    const Rect part = parts.back();
    parts.pop_back();
    DIORAMA_TRY(draw_or_halve(visible.within(part, view), part));
  }
  return {};
}

}  // namespace diorama::render
