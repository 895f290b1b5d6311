
#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>
#include <mutex>

#include "io/own_files.h"
#include "render/gpu/gpu.h"

namespace diorama::render {
namespace {

std::filesystem::path layer_manifest() {
  return io::own_file("layer.json", DIORAMA_LAYER);
}

void add_to_list(const char* variable, const std::string& path) {
  const char* others = std::getenv(variable);
  setenv(variable, ((others ? std::string(others) + ":" : "") + path).c_str(), 1);
}

}  // namespace

bool wants_software() {
  const char* wanted = std::getenv("DIORAMA_ADAPTER");
  return wanted != nullptr && std::string_view(wanted) == "software";
}

bool may_have_gpu() {
  // The kernel's drivers, NVIDIA's, and Windows's for Linux.
  static const bool has_device = std::ranges::any_of(
      std::array{"/dev/dri", "/dev/nvidiactl", "/dev/dxg"}, [](const char* device) {
        std::error_code absent;
        return std::filesystem::exists(device, absent);
      });
  return has_device && !wants_software();
}

void prepare_vulkan() {
  static std::once_flag prepared;
  std::call_once(prepared, [] {
    // Only a checkout has the software driver, to test the GPU back end.
    if (std::error_code absent;
        std::filesystem::equivalent(layer_manifest(), DIORAMA_LAYER, absent) &&
        std::filesystem::exists(DIORAMA_SOFTWARE_DRIVER, absent)) {
      add_to_list("VK_ADD_DRIVER_FILES", DIORAMA_SOFTWARE_DRIVER);
    }
    // Where the one is set, the loader ignores the other.
    const char* const instead = "VK_IMPLICIT_LAYER_PATH";
    add_to_list(std::getenv(instead) != nullptr ? instead : "VK_ADD_IMPLICIT_LAYER_PATH",
                layer_manifest());
  });
}

void watch_devices(const std::shared_ptr<DeviceFaults>* faults) {
  static void* const layer =
      dlopen(layer_manifest().replace_filename("libdiorama_layer.so").c_str(), RTLD_NOW);
  if (layer != nullptr) {
    reinterpret_cast<decltype(&diorama_watch_devices)>(dlsym(layer, "diorama_watch_devices"))(
        faults);
  }
}

}  // namespace diorama::render
