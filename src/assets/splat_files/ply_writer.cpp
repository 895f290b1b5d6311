#include <algorithm>

#include "assets/splat_files/ply.h"

namespace diorama::assets {

Bytes encode_ply(const SplatSet& set) {
  std::string header = "ply\nformat binary_little_endian 1.0\n";
  if (set.antialiased) {
    header += set.blur == mip_blur ? "comment SplatRenderMode: mip\n" : "comment antialiased 1\n";
  }
  if (set.origin != glm::dvec3(0)) {
    header += text("comment offset {} {} {}\n", set.origin.x, set.origin.y, set.origin.z);
  }
  header += text("element vertex {}\n", set.splats.size());
  // In the order of the first trainer, on which some viewers rely.
  std::vector<std::string> names{"x", "y", "z", "f_dc_0", "f_dc_1", "f_dc_2"};
  for (size_t term = 0; term < 3 * set.terms(); ++term) {
    names.push_back(text("f_rest_{}", term));
  }
  names.insert(names.end(),
               {"opacity", "scale_0", "scale_1", "scale_2", "rot_0", "rot_1", "rot_2", "rot_3"});
  for (const std::string& name : names) {
    header += text("property float {}\n", name);
  }
  Bytes file;
  file.reserve(header.size() + 16 + set.splats.size() * names.size() * sizeof(float));
  append(file, bytes_of(header + "end_header\n"));
  for (size_t index = 0; index < set.splats.size(); ++index) {
    const Splat& splat = set.splats[index];
    append(file, bytes_of(std::array{splat.centre, (splat.colour - 0.5F) / constant_term}));
    for (size_t at = 0; at < 3 * set.terms(); ++at) {
      const vec3& term = set.harmonics[index * set.terms() + at % set.terms()];
      append(file, bytes_of_value(term[static_cast<int>(at / set.terms())]));
    }
    // Kept off 0 and 1, whose logits are not finite.
    const float opacity = std::clamp(splat.opacity, 1e-6F, 1 - 1e-6F);
    const vec3 size = glm::log(splat.size);
    const quat& turn = splat.rotation;
    append(file, bytes_of(std::array{std::log(opacity / (1 - opacity)), size.x, size.y, size.z,
                                     turn.w, turn.x, turn.y, turn.z}));
  }
  return file;
}

}  // namespace diorama::assets
