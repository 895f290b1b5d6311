#include "render/gpu/gpu_assets.h"

#include <algorithm>

#include "render/draw_list.h"

namespace diorama::render {
namespace {

using assets::Material;

/// `Material` in mesh.wgsl.
struct MaterialUniform {
  struct alignas(16) Map {
    vec3 u;
    uint32_t uv_set;
    vec3 v;
    uint32_t present;
  };

  vec4 colour;
  vec3 glow;
  float metallic;
  float roughness;
  float normal_scale;
  float occlusion_strength;
  float transmission;
  float alpha_cutoff;
  uint32_t blends;
  uint32_t unlit;
  uint32_t layered;
  std::array<Map, Material::map_count> maps;
};

MaterialUniform uniform_of(const Material& material) {
  const bool blends = material.alpha_mode == assets::AlphaMode::blend;
  MaterialUniform uniform{material.colour,       material.glow,         material.metallic,
                          material.roughness,    material.normal_scale, material.occlusion_strength,
                          material.transmission, cutoff_of(material),   blends,
                          material.unlit,        material.layered};
  std::ranges::transform(material.maps, uniform.maps.begin(), [](const assets::TextureUse& use) {
    const glm::mat2x3 rows = glm::transpose(use.uv_transform);
    return MaterialUniform::Map{rows[0], use.uv_set, rows[1], use.texture != nullptr};
  });
  return uniform;
}

ByteView slice_of(ByteView bytes, size_t start) {
  return bytes.subspan(start, std::min(GpuAssets::step_bytes, bytes.size() - start));
}

}  // namespace

GpuAssets::GpuAssets(Gpu& gpu, Workers& workers)
    : gpu_(gpu),
      workers_(workers),
      no_map_(gpu.image({})),
      points_(gpu, workers),
      harmonics_(gpu, workers) {
  constexpr WGPUShaderStage stage = WGPUShaderStage_Fragment;
  std::vector<WGPUBindGroupLayoutEntry> entries{
      {.visibility = stage, .buffer = {.type = WGPUBufferBindingType_Uniform}}};
  for (uint32_t map = 0; map < Material::map_count; ++map) {
    entries.push_back({.visibility = stage,
                       .texture = {.sampleType = WGPUTextureSampleType_Float,
                                   .viewDimension = WGPUTextureViewDimension_2D}});
    entries.push_back({.visibility = stage, .sampler = {.type = WGPUSamplerBindingType_Filtering}});
  }
  material_layout_ = gpu.layout(std::move(entries));
}

Result<const GpuAsset*> GpuAssets::carry_on(const std::shared_ptr<const void>& source,
                                            const MayGoOn& may_go_on,
                                            const std::function<void(Entry&)>& plan) {
  auto found = entries_.find(source.get());
  if (found == entries_.end() || found->second.source.expired()) {
    park(source.get());
    found = entries_.emplace(source.get(), Entry{.source = source}).first;
    plan(found->second);
  }
  Entry& entry = found->second;
  DIORAMA_TRY(entry.fits);
  // Written data waits in staging memory until a submit, so a long upload submits as it goes.
  constexpr size_t steps_between_submits = 128;
  for (size_t done = 1; !entry.steps.empty() && (!may_go_on || may_go_on()); ++done) {
    entry.steps.front()();
    entry.steps.pop_front();
    if (!may_go_on && done % steps_between_submits == 0) {
      gpu_.submit();
    }
  }
  return entry.steps.empty() ? &entry.copy : nullptr;
}

bool GpuAssets::fits(Entry& entry, size_t size, size_t limit) const {
  if (size > limit) {
    entry.fits = fail("an asset needs a buffer of {} bytes, and the limit of {} is {}", size,
                      gpu_.name(), limit);
  }
  return size <= limit;
}

void GpuAssets::plan_buffer(Entry& entry, Buffer& buffer, WGPUBufferUsage usage, ByteView bytes) {
  if (!fits(entry, bytes.size(), gpu_.largest_buffer())) {
    return;
  }
  entry.steps.emplace_back(
      [this, &buffer, size = bytes.size(), usage] { buffer = gpu_.buffer(size, usage); });
  for (size_t at = 0; at < bytes.size(); at += step_bytes) {
    entry.steps.emplace_back(
        [this, &buffer, bytes, at] { gpu_.write(buffer, at, slice_of(bytes, at)); });
  }
}

void GpuAssets::plan_range(Entry& entry, Pool& pool, Pool::Range& range,
                           const std::vector<ByteView>& parts) {
  size_t size = 0;
  for (const ByteView part : parts) {
    size += part.size();
  }
  if (!fits(entry, size, gpu_.largest_binding())) {
    return;
  }
  entry.steps.emplace_back([&pool, &range, size] { range = pool.take(size); });
  size_t start = 0;
  for (const ByteView part : parts) {
    for (size_t at = 0; at < part.size(); at += step_bytes) {
      entry.steps.emplace_back([this, &pool, &range, part, start, at] {
        gpu_.write(pool.buffer(range.page), range.start + start + at, slice_of(part, at));
      });
    }
    start += part.size();
  }
}

void GpuAssets::plan_image(Entry& entry, const assets::Texture& texture, bool srgb) {
  Image& image = entry.copy.images[&texture];
  entry.steps.emplace_back([this, &image, &texture, srgb] {
    image = gpu_.image(
        {.width = texture.levels[0].width,
         .height = texture.levels[0].height,
         .format = srgb ? WGPUTextureFormat_RGBA8UnormSrgb : WGPUTextureFormat_RGBA8Unorm,
         .levels = static_cast<uint32_t>(texture.levels.size())});
  });
  for (uint32_t level = 0; level < texture.levels.size(); ++level) {
    const Picture& picture = texture.levels[level];
    const size_t row_bytes = size_t{picture.width} * 4;
    const uint32_t band = step_bytes / row_bytes;
    for (uint32_t top = 0; top < picture.height; top += band) {
      const ByteView rows =
          std::span(picture.pixels)
              .subspan(top * row_bytes, std::min(band, picture.height - top) * row_bytes);
      entry.steps.emplace_back([this, &image, level, top, rows, width = picture.width] {
        gpu_.write(image, level, top, rows, width);
      });
    }
  }
}

void GpuAssets::plan_model(Entry& entry, const assets::Model& model) {
  entry.copy.meshes.resize(model.meshes.size());
  for (size_t mesh = 0; mesh < model.meshes.size(); ++mesh) {
    entry.copy.meshes[mesh].resize(model.meshes[mesh].size());
    for (size_t index = 0; index < model.meshes[mesh].size(); ++index) {
      const assets::Primitive& primitive = model.meshes[mesh][index];
      GpuPrimitive& copy = entry.copy.meshes[mesh][index];

      plan_buffer(entry, copy.vertices, WGPUBufferUsage_Vertex, bytes_of(primitive.vertices));
      plan_buffer(entry, copy.indices, WGPUBufferUsage_Index, bytes_of(primitive.indices));
      if (!primitive.influences.empty()) {
        plan_buffer(entry, copy.influences, WGPUBufferUsage_Vertex, bytes_of(primitive.influences));
      }
    }
  }
  for (const Material& material : model.materials) {
    for (const assets::TextureUse& use : material.maps) {
      if (use.texture && !entry.copy.images.contains(use.texture.get())) {
        plan_image(entry, *use.texture, use.texture->srgb);
      }
    }
    entry.steps.emplace_back([this, &copy = entry.copy, &material] {
      copy.materials.push_back(bind_material(material, copy));
    });
  }
}

BindGroup GpuAssets::bind_material(const Material& material, const GpuAsset& copy) {
  Buffer uniform;
  gpu_.fill(uniform, bytes_of_value(uniform_of(material)), WGPUBufferUsage_Uniform);
  std::vector<Binding> bindings{{0, uniform}};
  for (const assets::TextureUse& use : material.maps) {
    bindings.emplace_back(bindings.size(),
                          use.texture ? copy.images.at(use.texture.get()) : no_map_);
    bindings.emplace_back(bindings.size(), sampler_for(use));
  }
  return gpu_.bind(material_layout(), bindings);
}

WGPUSampler GpuAssets::sampler_for(const assets::TextureUse& use) {
  Sampler& sampler = samplers_[{use.wrap[0], use.wrap[1], use.nearest}];
  if (!sampler) {
    constexpr std::array modes{WGPUAddressMode_Repeat, WGPUAddressMode_ClampToEdge,
                               WGPUAddressMode_MirrorRepeat};
    // In software, each extra tap of anisotropic filtering costs as much as the first.
    const uint16_t taps = use.nearest || gpu_.is_software() ? 1 : 8;
    sampler =
        gpu_.sampler({.addressModeU = modes[std::to_underlying(use.wrap[0])],
                      .addressModeV = modes[std::to_underlying(use.wrap[1])],
                      .magFilter = use.nearest ? WGPUFilterMode_Nearest : WGPUFilterMode_Linear,
                      .minFilter = WGPUFilterMode_Linear,
                      .mipmapFilter = WGPUMipmapFilterMode_Linear,
                      .maxAnisotropy = taps});
  }
  return sampler.get();
}

Result<const GpuAsset*> GpuAssets::upload(const std::shared_ptr<const assets::Model>& model,
                                          const MayGoOn& may_go_on) {
  return carry_on(model, may_go_on, [&](Entry& entry) { plan_model(entry, *model); });
}

Result<const GpuAsset*> GpuAssets::upload(const std::shared_ptr<const assets::SplatCloud>& cloud,
                                          const MayGoOn& may_go_on) {
  return carry_on(cloud, may_go_on, [&](Entry& entry) {
    const auto plane = [&](const auto& array) {
      return bytes_of(std::span(array).first(plane_words(*cloud)));
    };
    plan_range(entry, points_, entry.copy.points,
               {plane(cloud->colours), plane(cloud->sizes), plane(cloud->rotations),
                plane(cloud->offsets[0]), plane(cloud->offsets[1]), plane(cloud->offsets[2])});
    plan_range(entry, harmonics_, entry.copy.harmonics,
               {std::span(cloud->harmonics).first(cloud->harmonics.size() / 4 * 4)});
  });
}

Result<const GpuAsset*> GpuAssets::upload(const std::shared_ptr<const assets::Texture>& texture,
                                          const MayGoOn& may_go_on) {
  return carry_on(texture, may_go_on, [&](Entry& entry) { plan_image(entry, *texture, false); });
}

Result<const GpuAsset*> GpuAssets::upload(
    const std::shared_ptr<const assets::ModelLevels>& levels) {
  return carry_on(levels, {}, [&](Entry& entry) {
    plan_buffer(entry, entry.copy.indices, WGPUBufferUsage_Index, bytes_of(levels->indices));
  });
}

void GpuAssets::park(const void* asset) {
  if (auto entry = entries_.extract(asset)) {
    points_.give_back(entry.mapped().copy.points);
    harmonics_.give_back(entry.mapped().copy.harmonics);
    workers_.discard(std::make_shared<Entry>(std::move(entry.mapped())));
  }
}

void GpuAssets::sweep() {
  for (auto next = entries_.begin(); next != entries_.end();) {
    if (const auto& [asset, entry] = *next++; entry.source.expired()) {
      park(asset);
    }
  }
}

}  // namespace diorama::render
