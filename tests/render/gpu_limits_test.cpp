#include "io/files.h"
#include "render/gpu/gpu_assets.h"
#include "support/test.h"

namespace diorama::test {
namespace {

std::unique_ptr<render::Gpu> open_gpu() {
  render::prepare_vulkan();
  return must(render::Gpu::open());
}

TEST(GpuLimits, EachSubmitIsDoneInItsTurn) {
  const std::unique_ptr gpu = open_gpu();
  const uint64_t first = gpu->submit_marked();
  must(gpu->finish());
  EXPECT_TRUE(gpu->is_done(first));
  EXPECT_FALSE(gpu->is_done(first + 1));
  const uint64_t second = gpu->submit_marked();
  must(gpu->finish());
  EXPECT_TRUE(gpu->is_done(second));
}

TEST(GpuLimits, ACountOfPairsThatNoBufferHoldsDoesNotWrapRound) {
  const std::unique_ptr gpu = open_gpu();
  const Bytes scan = must(io::read_file(DIORAMA_SOURCES "/src/render/gpu/shaders/scan.wgsl"));
  const render::ComputePipeline kernel = gpu->kernel(gpu->shader({text_of(scan), R"(
      @group(0) @binding(0) var<storage, read_write> sums: array<u32>;
      @compute @workgroup_size(256) fn sum(@builtin(local_invocation_index) thread: u32) {
        sums[thread] = running_sum(thread, 1u << 24u);
      })"}),
                                                     "sum");
  using Sums = std::array<uint32_t, 256>;
  const render::Buffer made =
      gpu->buffer(sizeof(Sums), WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc);
  const render::Buffer readable = gpu->buffer(sizeof(Sums), WGPUBufferUsage_MapRead);
  gpu->dispatch(kernel, {{0, made}}, 1);
  gpu->copy(made, readable, sizeof(Sums));
  const auto sums =
      read_as<Sums>(must(gpu->take(gpu->start_reading(readable, sizeof(Sums)))).bytes.data());
  EXPECT_EQ(sums[99], 100U << 24);
  EXPECT_EQ(sums[255], 0x7fffffffU);
}

TEST(GpuLimits, AnAssetTooLargeForTheAdapterIsAnErrorThatLeavesTheDeviceUsable) {
  const std::unique_ptr gpu = open_gpu();
  if (gpu->largest_binding() > size_t{512} << 20) {
    GTEST_SKIP() << "needs an adapter with small buffers, such as the software one";
  }
  Workers workers(1);
  render::GpuAssets copies(*gpu, workers);
  const auto small =
      std::make_shared<const assets::SplatCloud>(cloud_of(assets::encode_spz({{{}}})));
  assets::SplatCloud large = *small;
  large.harmonics.resize(gpu->largest_binding() + 4);
  EXPECT_TRUE(
      fails_with(copies.upload(std::make_shared<const assets::SplatCloud>(std::move(large))),
                 "an asset needs a buffer of"));
  EXPECT_NE(must(copies.upload(small)), nullptr);
  must(gpu->finish());
}

}  // namespace
}  // namespace diorama::test
