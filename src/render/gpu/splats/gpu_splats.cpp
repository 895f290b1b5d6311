#include "render/gpu/splats/gpu_splats.h"

#include <algorithm>

namespace diorama::render {
namespace {

// These follow splat.wgsl and tile.wgsl.
constexpr size_t projected_bytes = 32;
constexpr uint32_t tiles_in_bin = 16;
constexpr size_t sum_bytes_in_bin = size_t{bin_side} * bin_side * 6 * sizeof(uint32_t);
constexpr WGPUBufferUsage storage = WGPUBufferUsage_Storage;

/// A portion has no more, whatever the adapter would allow, since its memory is often less.
constexpr size_t most_portion_bins = 4096;
constexpr size_t most_portion_slots = size_t{1} << 23;

/// Less light than this is under half a grey level.
constexpr float no_light = 0.0018F;
/// Depth is found once half the light is gone.
constexpr float no_light_for_depth = 0.49F;

/// `View` in shading.wgsl.
struct ViewRecord {
  ShadingUniform shading;
  vec2 tangent;
  glm::uvec2 corner;
  float focal;
  uint32_t has_sky;
  uint32_t background;
  uint32_t first_shadow;
};

/// `Object` in splat.wgsl.
struct ObjectRecord {
  vec3 eye;
  float scale;
  vec3 right;
  uint32_t first_word;
  vec3 down;
  uint32_t first_harmonic;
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
  uint32_t pages;  ///< That of its points in the low half, and that of its harmonics.
  uint32_t view;
  Index thing;
};

ObjectRecord record_of(const ObjectView& local, const GpuAsset& copy, uint32_t view) {
  const assets::SplatCloud& cloud = *local.cloud;
  return {local.eye,
          local.object->scale,
          local.right,
          static_cast<uint32_t>(copy.points.start / 4),
          local.down,
          static_cast<uint32_t>(copy.harmonics.start / 4),
          local.ahead,
          plane_words(cloud),
          cloud.count,
          cloud.harmonic_terms,
          cloud.antialiased,
          cloud.rotation_coding == assets::RotationCoding::three_bytes,
          local.object->linear,
          local.object->lit,
          local.takes_shadow(),
          local.object->cloud->linear,
          cloud.blur,
          copy.points.page | copy.harmonics.page << 16,
          view,
          local.object->thing};
}

constexpr uint32_t counter_at(size_t offset) {
  return offset / sizeof(uint32_t);
}

}  // namespace

/// `Job` in splat.wgsl.
struct GpuSplats::Job {
  glm::uvec2 size;
  glm::uvec2 bins;
  Rect part;
  std::array<Rect, mesh_layers> drawn;
  uint32_t first_view;
  uint32_t first_chunk;
  uint32_t chunks;
  uint32_t groups;
  float near;
  float far;
  float no_light;
  uint32_t pair_capacity;
  uint32_t is_first;
  uint32_t wants_colour;
  uint32_t wants_survey;
  uint32_t pages;
  uint32_t slots_in_buffer;
  float mesh_near;
};

GpuSplats::GpuSplats(Gpu& gpu, GpuAssets& assets, const Kernels& kernels)
    : gpu_(gpu),
      assets_(assets),
      kernels_(kernels),
      slots_in_buffer_(std::min(gpu.largest_binding() / projected_bytes, size_t{1} << 24)),
      most_pairs_(std::min(gpu.largest_binding() / sizeof(uint32_t), most_keys)),
      by_depth_(gpu, kernels, counter_at(offsetof(SplatCounters, slots)),
                counter_at(offsetof(SplatCounters, splats_sorted))),
      pairs_(gpu, kernels, counter_at(offsetof(SplatCounters, pairs_made)),
             counter_at(offsetof(SplatCounters, pairs_kept))),
      counters_(gpu.buffer(sizeof(SplatCounters), storage | WGPUBufferUsage_CopySrc)),
      group_pairs_(gpu.buffer(groups_for(most_keys) * sizeof(uint32_t), storage)),
      later_groups_(gpu.buffer(sizeof(glm::uvec3), storage | WGPUBufferUsage_Indirect)) {}

Result<> GpuSplats::upload_objects(std::span<const Shot> shots) {
  std::vector<ObjectRecord> records;
  pages_.clear();
  for (size_t view = 0; view < shots.size(); ++view) {
    for (const ObjectView& local : shots[view].visible.objects) {
      records.push_back(record_of(local, *DIORAMA_TRY(assets_.upload(local.cloud)), view));
      pages_.insert(records.back().pages);
    }
  }
  if (pages_.empty()) {
    pages_.insert(0);
  }
  gpu_.fill(objects_, bytes_of(records), storage);
  return {};
}

void GpuSplats::upload_views(const Canvas& canvas) {
  size_t texels = 0;
  for (const Shot& shot : canvas.shots) {
    texels = std::max(texels, shot.shading.shade > 0 ? shot.on_splats.texels.size() : 0);
  }
  const size_t bytes = canvas.shots.size() * texels * sizeof(ShadowTexel);
  // A view's map stays where it is for as long as all can.
  if (!shadows_ ||
      (texels != 0 && (texels != texels_each_ || bytes > wgpuBufferGetSize(shadows_.get())))) {
    texels_each_ = texels;
    gpu_.reserve(shadows_, bytes, storage);
    shadows_held_.clear();
  }
  shadows_held_.resize(std::max(shadows_held_.size(), canvas.shots.size()));
  std::vector<ViewRecord> records;
  records.reserve(canvas.shots.size());
  for (Shot& shot : canvas.shots) {
    const size_t view = records.size();
    if (shot.shading.shade > 0 &&
        (shot.on_splats_changed || shadows_held_[view] != shot.on_splats.key.hash())) {
      gpu_.write(shadows_, view * texels * sizeof(ShadowTexel), bytes_of(shot.on_splats.texels));
      shot.on_splats_changed = false;
      shadows_held_[view] = shot.on_splats.key.hash();
    }
    records.push_back({shot.shading, shot.view.tangent, canvas.atlas.corner_of(view),
                       shot.view.focal, shot.has_sky(), background_of(*shot.frame),
                       static_cast<uint32_t>(view * texels)});
  }
  gpu_.fill(views_, bytes_of(records), storage);
}

Result<std::vector<Slabs>> GpuSplats::plan(const Canvas& canvas, uint32_t most_bins) const {
  most_bins =
      std::min<size_t>({most_bins, gpu_.largest_binding() / sum_bytes_in_bin, most_portion_bins});
  std::vector<Slabs> plans;
  std::vector<Portion> left{
      {0, static_cast<uint32_t>(canvas.shots.size()), {{0, 0}, canvas.atlas.picture}}};
  while (!left.empty()) {
    const Portion portion = left.back();
    left.pop_back();
    if (portion.bin_count() <= most_bins) {
      const size_t most_slots =
          std::min(2 * slots_in_buffer_, portion.bin_count() > 1 ? most_portion_slots : SIZE_MAX);
      if (Slabs slabs(canvas.shots, portion); slabs.most_slots() <= most_slots) {
        plans.push_back(std::move(slabs));
        continue;
      }
    }
    if (portion.bin_count() == 1) {
      return fail(
          "the splats within {} pixels are more than the buffers of {} hold; draw them on the CPU",
          bin_side, gpu_.name());
    }
    left.append_range(portion.halves());
  }
  return plans;
}

void GpuSplats::reserve(std::span<const Slabs> plans, bool surveys) {
  size_t slots = 0;
  size_t bins = 0;
  for (const Slabs& plan : plans) {
    slots = std::max(slots, plan.most_slots());
    bins = std::max<size_t>(bins, plan.portion.bin_count());
  }
  const size_t in_first = std::min(slots, slots_in_buffer_);
  gpu_.reserve(splats_[0], in_first * projected_bytes, storage);
  gpu_.reserve(splats_[1], (slots - in_first) * projected_bytes, storage);
  gpu_.reserve(slopes_, surveys ? slots * sizeof(uint32_t) : 0, storage);
  by_depth_.reserve(slots);
  // Room for most splats to straddle two bins, and for some to fill the picture.
  const size_t usual = slots * 3 / 2 + 1024 * bins;
  pairs_.reserve(std::min(std::max(usual, expected_pairs_ * 3 / 2), most_pairs_));
  gpu_.reserve(bin_starts_, (bins + 1) * sizeof(uint32_t), storage);
  gpu_.reserve(sums_, bins * sum_bytes_in_bin, storage);
  gpu_.reserve(open_blocks_, bins * tiles_in_bin * sizeof(uint32_t), storage);
}

void GpuSplats::project(Job job) {
  constexpr uint32_t most_across = 4096;
  const uint32_t groups = std::max(job.chunks, 1U);
  for (const uint32_t pages : pages_) {
    job.pages = pages;
    gpu_.dispatch(kernels_.project,
                  {gpu_.constants(0, bytes_of_value(job)),
                   {1, counters_},
                   {2, by_depth_.keys()},
                   {3, by_depth_.values()},
                   {4, assets_.points().buffer(pages & 0xffff)},
                   {5, assets_.harmonics().buffer(pages >> 16)},
                   {6, splats_[0]},
                   {7, splats_[1]},
                   {8, views_},
                   {10, slopes_},
                   {20, objects_},
                   {21, chunks_},
                   {24, open_blocks_}},
                  std::min(groups, most_across), divide_up(groups, most_across));
  }
}

void GpuSplats::bin(const Binding& job, size_t slots, uint32_t bins) {
  const uint32_t groups = groups_for(slots);
  gpu_.dispatch(kernels_.count_pairs,
                {job,
                 {1, counters_},
                 {3, by_depth_.values()},
                 {4, group_pairs_},
                 {9, by_depth_.spare()},
                 {22, splats_[0]},
                 {23, splats_[1]}},
                groups);
  gpu_.dispatch(kernels_.make_pairs,
                {job,
                 {1, counters_},
                 {3, by_depth_.values()},
                 {4, group_pairs_},
                 {9, by_depth_.spare()},
                 {5, pairs_.keys()},
                 {6, pairs_.values()},
                 {20, objects_},
                 {21, chunks_},
                 {22, splats_[0]},
                 {23, splats_[1]}},
                groups);
  pairs_.sort(counters_, std::max(2 * slots, expected_pairs_), 16);
  gpu_.dispatch(kernels_.find_starts,
                {{1, counters_}, {5, pairs_.keys()}, {7, bin_starts_}, {8, later_groups_}},
                divide_up(bins + 1, 64U));
}

void GpuSplats::blend(const Binding& job, const Layers& layers, uint32_t bins) {
  const std::vector<Binding> bindings{job,
                                      {1, counters_},
                                      {2, pairs_.keys()},
                                      {3, pairs_.values()},
                                      {4, bin_starts_},
                                      {5, sums_},
                                      {6, pairs_.spare()},
                                      {8, views_},
                                      {11, layers.meshes[0]},
                                      {12, layers.meshes[1]},
                                      {13, layers.meshes[2]},
                                      {22, splats_[0]},
                                      {23, splats_[1]},
                                      {24, open_blocks_}};
  gpu_.dispatch(kernels_.blend_first, bindings, tiles_in_bin, bins);
  gpu_.dispatch(kernels_.measure_later,
                {job,
                 {1, counters_},
                 {2, pairs_.keys()},
                 {3, pairs_.values()},
                 {4, bin_starts_},
                 {6, pairs_.spare()},
                 {22, splats_[0]},
                 {23, splats_[1]},
                 {24, open_blocks_}},
                later_groups_);
  gpu_.dispatch(kernels_.blend_later, bindings, later_groups_);
}

void GpuSplats::finish(const Binding& job, const Canvas& canvas, uint32_t bins, bool is_last) {
  const Layers& layers = canvas.layers;
  std::vector<Binding> bindings{job,
                                {3, pairs_.values()},
                                {5, sums_},
                                {8, views_},
                                {10, slopes_},
                                {11, layers.meshes[0]},
                                {12, layers.meshes[1]},
                                {13, layers.meshes[2]},
                                {14, layers.depths},
                                {15, layers.things},
                                {16, canvas.pictures[1]},
                                {17, canvas.pictures[2]},
                                {20, objects_},
                                {21, chunks_},
                                {22, splats_[0]},
                                {23, splats_[1]}};
  if (is_last) {
    bindings.insert(bindings.end(),
                    {{1, counters_}, {6, canvas.pictures[0]}, {7, layers.sky}, {9, shadows_}});
  } else {
    bindings.emplace_back(18, open_blocks_);
  }
  gpu_.dispatch(is_last ? kernels_.finish_tiles : kernels_.close_tiles, bindings, tiles_in_bin,
                bins);
}

Result<> GpuSplats::draw_portion(const Canvas& canvas, const Slabs& plan, Stages& stages) {
  const auto end_stage = [&](std::string_view name) {
    return stages.wait_for_gpu ? gpu_.finish().transform([&] { stages.end(name); }) : Result<>();
  };
  const Portion& portion = plan.portion;
  const bool wants_colour = canvas.options.sensors.colour;
  gpu_.fill(chunks_, bytes_of(plan.chunks), storage);
  for (const Slab& slab : plan.slabs) {
    const Job job{.size = canvas.atlas.picture,
                  .bins = portion.bins(),
                  .part = portion.part,
                  .drawn = canvas.layers.drawn,
                  .first_view = portion.first_view,
                  .first_chunk = slab.first_chunk,
                  .chunks = slab.chunks,
                  .groups = groups_for(slab.slots()),
                  .near = slab.near,
                  .far = slab.far,
                  .no_light = wants_colour ? no_light : no_light_for_depth,
                  .pair_capacity = static_cast<uint32_t>(pairs_.capacity()),
                  .is_first = &slab == &plan.slabs.front(),
                  .wants_colour = wants_colour,
                  .wants_survey = canvas.options.surveys(),
                  .slots_in_buffer = static_cast<uint32_t>(slots_in_buffer_),
                  .mesh_near = mesh_near};
    project(job);
    DIORAMA_TRY(end_stage("project"));
    by_depth_.sort(counters_, slab.slots(), 32);
    DIORAMA_TRY(end_stage("sort"));
    bin(gpu_.constants(0, bytes_of_value(job)), slab.slots(), portion.bin_count());
    DIORAMA_TRY(end_stage("bin"));
    const Binding bound = gpu_.constants(0, bytes_of_value(job));
    blend(bound, canvas.layers, portion.bin_count());
    finish(bound, canvas, portion.bin_count(), &slab == &plan.slabs.back());
    DIORAMA_TRY(end_stage("blend"));
  }
  return {};
}

Result<GpuSplats::Fit> GpuSplats::draw(const Canvas& canvas, uint32_t most_bins, Stages& stages) {
  DIORAMA_TRY(upload_objects(canvas.shots));
  upload_views(canvas);
  const std::vector<Slabs> plans = DIORAMA_TRY(plan(canvas, most_bins));
  reserve(plans, canvas.options.surveys());
  gpu_.write(counters_, 0, bytes_of_value(SplatCounters{}));
  Fit fit{pairs_.capacity(), 0, plans.size() == 1};
  for (const Slabs& plan : plans) {
    if (&plan != &plans.front()) {
      // Each has its own chunks in the one buffer.
      gpu_.submit();
    }
    DIORAMA_TRY(draw_portion(canvas, plan, stages));
    fit.most_bins = std::max(fit.most_bins, plan.portion.bin_count());
  }
  return fit;
}

}  // namespace diorama::render
