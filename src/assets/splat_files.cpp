#include "assets/splat_files.h"

#include "io/files.h"

namespace diorama::assets {

bool is_splat_file(std::string_view path) {
  return io::extension_of(path) == ".spz";
}

Result<SplatCloud> decode_splats(Bytes file, const io::Source& /*source*/,
                                 const std::string& /*path*/, Workers& workers,
                                 Problems& /*problems*/) {
  return decode_spz(std::move(file), workers);
}

}  // namespace diorama::assets
