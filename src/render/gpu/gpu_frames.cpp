#include "render/gpu/gpu_frames.h"

#include "render/fixed_things.h"

namespace diorama::render {
namespace {

constexpr size_t most_flights = 2;
constexpr std::array picture_formats{WGPUTextureFormat_RGBA8Unorm, WGPUTextureFormat_R32Float,
                                     WGPUTextureFormat_R32Uint};
constexpr WGPUTextureUsage picture_usage =
    WGPUTextureUsage_StorageBinding | WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopySrc;

/// The budget of triangles for a small picture, and for any picture on a software driver.
constexpr size_t fewest_triangles = 12'000;

float usual_detail(const Gpu& gpu) {
  return gpu.is_software() ? 1 : Pace::usual_detail;
}

/// Which of the pictures are read back. Fixed things are found by the depth.
std::array<bool, 3> pictures_for(Sensors sensors) {
  return {sensors.colour, sensors.depth || sensors.things, sensors.things};
}

/// WebGPU copies rows of a multiple of 256 bytes.
uint32_t stride_of(const Atlas& atlas) {
  return divide_up(atlas.size.x, 64U) * 64;
}

Atlas atlas_of(std::span<const Shot> shots) {
  return {{shots[0].view.width, shots[0].view.height}, shots.size()};
}

/// Has the shots let go of their frames, however the drawing ends.
struct Clearing {
  ~Clearing() { std::ranges::for_each(shots, &Shot::clear); }

  std::vector<Shot>& shots;
};

}  // namespace

struct alignas(256) GpuFrames::Report {
  std::array<uint64_t, 2> times;
  SplatCounters counters;
};

GpuFrames::GpuFrames(Gpu& gpu, GpuAssets& assets, Pipelines& pipelines, Workers& workers,
                     Details& details)
    : gpu_(gpu),
      workers_(workers),
      details_(details),
      meshes_(gpu, assets, pipelines),
      splats_(gpu, assets, pipelines.kernels()),
      pace_(usual_detail(gpu)) {
  for (size_t index = 0; index < pictures_.size(); ++index) {
    pictures_[index] = gpu.image({.format = picture_formats[index], .usage = picture_usage});
  }
  for (unsigned thread = 0; thread < workers.threads(); ++thread) {
    splat_shadows_.emplace_back(workers, details);
  }
  if (gpu.tick_milliseconds() > 0) {
    const WGPUQuerySetDescriptor descriptor{.type = WGPUQueryType_Timestamp, .count = 2};
    times_.reset(wgpuDeviceCreateQuerySet(gpu.device(), &descriptor));
    times_resolved_ =
        gpu.buffer(sizeof(Report::times), WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc);
  }
}

ShotOptions GpuFrames::shot_options(const View& view, const RenderOptions& options, Sensors sensors,
                                    float detail) const {
  const size_t triangles = gpu_.is_software() ? 0 : size_t{2} * view.width * view.height;
  const uint32_t largest_map =
      gpu_.is_software() || view.plane_size() <= size_t{512} * 512 ? 1024 : 2048;
  return {sensors, options.exact ? 0 : std::max(triangles, fewest_triangles),
          options.exact ? largest_map : shadow_side(view, largest_map),
          budget_for(options, false, detail)};
}

std::span<Shot> GpuFrames::prepare(std::span<const Sight> sights, size_t first,
                                   const ShotOptions& options, Stages& stages) {
  shots_.resize(std::max(shots_.size(), first + sights.size()));
  const std::span shots = std::span(shots_).subspan(first, sights.size());
  std::atomic<size_t> next = 0;
  workers_.for_each(std::min(sights.size(), splat_shadows_.size()), [&](size_t thread) {
    for (size_t view = next++; view < sights.size(); view = next++) {
      shots[view].prepare(*sights[view].frame, sights[view].view, options, details_,
                          splat_shadows_[thread]);
    }
  });
  for (const Shot& shot : shots) {
    shot.list.count(stages.stats);
  }
  stages.end("cull");
  return shots;
}

Result<> GpuFrames::launch(std::span<Shot> shots, const ShotOptions& options, uint32_t most_bins,
                           bool reads_back, Stages& stages) {
  // What a frame that failed has left must run before its buffers are filled anew.
  if (gpu_.has_commands()) {
    gpu_.submit();
  }
  DIORAMA_TRY(gpu_.status());
  const Atlas atlas = atlas_of(shots);
  const std::array used{options.sensors.colour, options.surveys(), options.surveys()};
  for (size_t index = 0; index < pictures_.size(); ++index) {
    if (used[index]) {
      gpu_.fit(pictures_[index],
               {atlas.size.x, atlas.size.y, picture_formats[index], picture_usage});
    }
  }
  Flight flight{.budget_used = 1.0 * shots[0].visible.slots / options.budget.splats};
  if (times_) {
    gpu_.stamp(times_, 0);
  }
  DIORAMA_TRY(meshes_.draw(shots, atlas, options));
  DIORAMA_TRY(stages.wait_for_gpu ? gpu_.finish() : Result<>());
  stages.end("sky and meshes");
  flight.fit = DIORAMA_TRY(
      splats_.draw({shots, atlas, options, meshes_.layers(), pictures_}, most_bins, stages));

  const std::array read = reads_back ? pictures_for(options.sensors) : std::array<bool, 3>();
  const size_t picture_bytes = size_t{stride_of(atlas)} * atlas.size.y * 4;
  const size_t bytes = sizeof(Report) + std::ranges::count(read, true) * picture_bytes;
  if (!idle_buffers_.empty()) {
    flight.buffer = std::move(idle_buffers_.back());
    idle_buffers_.pop_back();
  }
  gpu_.reserve(flight.buffer, bytes, WGPUBufferUsage_MapRead);
  if (times_) {
    gpu_.stamp(times_, 1);
    wgpuCommandEncoderResolveQuerySet(gpu_.commands(), times_.get(), 0, 2, times_resolved_.get(),
                                      0);
    gpu_.copy(times_resolved_, flight.buffer, sizeof(Report::times));
  }
  gpu_.copy(splats_.counters(), flight.buffer, sizeof(SplatCounters), offsetof(Report, counters));
  for (size_t index = 0, offset = sizeof(Report); index < read.size(); ++index) {
    if (read[index]) {
      gpu_.copy(pictures_[index], flight.buffer, stride_of(atlas), offset);
      offset += picture_bytes;
    }
  }
  flight.reading = gpu_.start_reading(flight.buffer, bytes);
  flights_.push_back(std::move(flight));
  return gpu_.status();
}

Result<bool> GpuFrames::land(const std::function<void(const Flight&, ByteView)>& use) {
  Flight flight = std::move(flights_.front());
  flights_.pop_front();
  idle_buffers_.push_back(std::move(flight.buffer));
  const Mapping mapping = DIORAMA_TRY(gpu_.take(flight.reading));
  const auto [times, counters] = read_as<Report>(mapping.bytes.data());
  splats_.expect_pairs(counters.most_pairs);
  may_run_ahead_ &= splats_.has_room() && flight.fit.is_whole;
  if (counters.most_pairs > flight.fit.pair_capacity) {
    return false;
  }
  landed_ = {
      .splats_in_view = counters.splats_in_view,
      .splat_tile_pairs = counters.all_pairs,
      .longest_tile_list = counters.longest_list,
      .gpu = {.milliseconds = (times[1] - std::min(times[0], times[1])) * gpu_.tick_milliseconds(),
              .splats_tested = counters.splats_tested,
              .longest_run = counters.longest_run}};
  use(flight, mapping.bytes.subspan(sizeof(Report)));
  return true;
}

void GpuFrames::unpack(ByteView bytes, std::span<const Shot> shots, Sensors sensors,
                       std::span<Images> images) {
  const Atlas atlas = atlas_of(shots);
  const size_t stride = stride_of(atlas);
  const std::array read = pictures_for(sensors);
  workers_.for_each(images.size(), [&](size_t view) {
    const glm::uvec2 corner = atlas.corner_of(view);
    size_t first = corner.y * stride + corner.x;
    const auto take = [&](auto& pixels) {
      const size_t row_bytes = size_t{atlas.picture.x} * 4;
      pixels.resize(row_bytes * atlas.picture.y / sizeof(pixels[0]));
      for (size_t row = 0; row < atlas.picture.y; ++row) {
        std::memcpy(&pixels[row * row_bytes / sizeof(pixels[0])],
                    &bytes[4 * (first + row * stride)], row_bytes);
      }
      first += stride * atlas.size.y;
    };
    Images& own = images[view];
    if (read[0]) {
      own.colour = {atlas.picture.x, atlas.picture.y};
      take(own.colour.pixels);
    }
    if (read[1]) {
      take(own.depth);
    }
    if (read[2]) {
      take(own.things);
      find_fixed_things(*shots[view].frame, shots[view].view, own);
      own.depth.resize(sensors.depth ? own.depth.size() : 0);
    }
  });
}

Result<> GpuFrames::draw_and_wait(std::span<Shot> shots, const ShotOptions& options,
                                  std::span<Images> images, Stages& stages) {
  const auto use = [&](const Flight&, ByteView bytes) {
    stages.end(stages.wait_for_gpu ? "blend" : "splats");
    add_counts(stages.stats, landed_);
    if (!images.empty()) {
      unpack(bytes, shots, options.sensors, images);
      stages.end("read back");
    }
  };
  for (uint32_t most_bins = UINT32_MAX;;) {
    DIORAMA_TRY(launch(shots, options, most_bins, !images.empty(), stages));
    while (flights_.size() > 1) {
      DIORAMA_TRY(land([](const Flight&, ByteView) {}));
    }
    const GpuSplats::Fit fit = flights_.front().fit;
    if (DIORAMA_TRY(land(use))) {
      return {};
    }
    most_bins = splats_.has_room() ? most_bins : fit.most_bins / 2;
  }
}

Result<> GpuFrames::draw(std::span<const Sight> sights, const RenderOptions& options,
                         Sensors sensors, std::span<Images> images, Stages& stages) {
  const Clearing clearing{shots_};
  may_run_ahead_ &= !sensors.colour;
  const View& view = sights[0].view;
  const ShotOptions shared = shot_options(view, options, sensors, usual_detail(gpu_));
  // In even shares, so that the atlas keeps its size.
  const size_t room = divide_up(
      sights.size(),
      divide_up(sights.size(), Atlas::room_for({view.width, view.height}, shared.shadow_side)));
  for (size_t first = 0; first < sights.size(); first += room) {
    const size_t count = std::min(room, sights.size() - first);
    DIORAMA_TRY(draw_and_wait(prepare(sights.subspan(first, count), first, shared, stages), shared,
                              images.empty() ? images : images.subspan(first, count), stages));
  }
  return {};
}

Result<> GpuFrames::queue(const Sight& sight, const RenderOptions& options, Stages& stages) {
  const Clearing clearing{shots_};
  const ShotOptions shared =
      shot_options(sight.view, options, {true, false, false}, pace_.detail());
  const std::span<Shot> shots = prepare({&sight, 1}, 0, shared, stages);
  while (flights_.size() >= most_flights ||
         (!flights_.empty() && gpu_.has_arrived(flights_.front().reading))) {
    DIORAMA_TRY(land([&](const Flight& flight, ByteView) {
      if (!times_) {
        landed_.gpu.milliseconds = flight.since_start.milliseconds() / most_flights;
      }
      pace_.measure(landed_.gpu.milliseconds, flight.budget_used);
    }));
  }
  stages.end("earlier frames");
  // A frame that lacks room shows the last one again, so there must be one.
  const bool has_last =
      may_run_ahead_ && image().width == sight.view.width && image().height == sight.view.height;
  may_run_ahead_ = true;
  if (!has_last) {
    return draw_and_wait(shots, shared, {}, stages);
  }
  DIORAMA_TRY(launch(shots, shared, UINT32_MAX, false, stages));
  stages.end("splats");
  add_counts(stages.stats, landed_);
  return {};
}

}  // namespace diorama::render
