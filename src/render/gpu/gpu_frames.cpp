#include "render/gpu/gpu_frames.h"

namespace diorama::render {

Result<> GpuFrames::draw(const scene::Frame& frame, const View& view, const RenderOptions& options,
                         Stages& stages) {
  const size_t usual_triangles = gpu_.is_software() ? 12'000 : 4'000'000;
  DrawList list;
  list.gather(frame, view, options.exact ? 0 : usual_triangles, details_);
  list.count(stages.stats);
  const Light light = light_of(frame);
  const Layers layers = DIORAMA_TRY(meshes_.draw(frame, view, list, light));
  Shading shading(frame, light, view);
  if (splat_shadows_.draw(frame, list, light, view, shading, shadow_map_) || !shadows_) {
    gpu_.fill(shadows_, bytes_of(shading.shadows), WGPUBufferUsage_Storage);
  }
  DIORAMA_TRY(stages.wait_for_gpu ? gpu_.finish() : Result<>());
  stages.end("sky and meshes");

  VisibleSplats visible;
  visible.find(frame.splats, view, budget_for(frame, options), details_);
  stages.end("cull");
  gpu_.fit(image_, {.width = view.width,
                    .height = view.height,
                    .usage = WGPUTextureUsage_StorageBinding | WGPUTextureUsage_TextureBinding |
                             WGPUTextureUsage_CopySrc});
  return splats_.draw(visible, {view, layers, meshes_.planes(), shading, shadows_, image_}, stages);
}

Result<Picture> GpuFrames::picture() {
  // WebGPU copies rows of a multiple of 256 bytes.
  const uint32_t stride = divide_up(image_.width, 64U) * 64;
  return cropped(DIORAMA_TRY(gpu_.read(image_, stride, read_back_)).bytes, stride,
                 {image_.width, image_.height});
}

}  // namespace diorama::render
