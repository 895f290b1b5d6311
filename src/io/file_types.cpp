
#include <algorithm>
#include <array>

#include "io/files.h"

namespace diorama::io {
namespace {

struct Signature {
  std::string_view extension;
  std::string_view bytes;
  size_t at = 0;
};

constexpr auto signatures = std::to_array<Signature>({{".png", "\x89PNG"},
                                                      {".pfm", "Pf\n"},
                                                      {".wav", "WAVE", 8},
                                                      {".webp", "WEBP", 8},
                                                      {".mp4", "ftyp", 4},
                                                      {".spz", "\x1f\x8b"},
                                                      {".spz", "NGSP"},
                                                      {".ply", "ply\n"},
                                                      {".ply", "ply\r"},
                                                      {".navmesh", "TESM"},
                                                      {".zip", "PK\3\4"},
                                                      {".glb", "glTF"},
                                                      {".x", "xof "},
                                                      {".b3d", "BB3D"},
                                                      {".3ds", "MM"}});

}  // namespace

std::string_view extension_by_content(ByteView start) {
  const std::string_view content = without_mark(text_of(start));
  for (const auto& [extension, bytes, at] : signatures) {
    if (content.substr(std::min(at, content.size())).starts_with(bytes)) {
      return extension;
    }
  }
  const std::string_view words =
      content.substr(std::min(content.find_first_not_of(" \t\r\n"), content.size()));
  if (words.starts_with('{') || words.starts_with("//") || words.starts_with("/*")) {
    return ".json";
  }
  return words.starts_with('<') ? ".html" : "";
}

bool has_world_extension(std::string_view name) {
  return has_extension(name, {".json", ".jsonc", ".world", ".ferret", ".spz", ".ply", ".sog",
                              ".splat", ".ksplat", ".glb", ".gltf", ".x", ".b3d", ".3ds"});
}

std::string name_by_content(const std::string& stem, ByteView file) {
  const std::string_view content = text_of(file);
  std::string_view extension = extension_by_content(file);
  if (extension == ".zip") {
    extension = content.contains("ferret.json") ? ".ferret" : ".sog";
  } else if (extension == ".json" && content.contains(R"("bufferViews")")) {
    extension = ".gltf";
  } else if (extension == ".json" && content.contains(R"("lodLevels")")) {
    return "lod-meta.json";
  } else if (extension == ".json" && !content.contains(R"("version")")) {
    // Every record has one. This may be a host's listing of a folder.
    return "";
  } else if (extension == ".json" && content.contains(R"("levels")") &&
             !content.contains(R"("position")")) {
    return "ferret.json";
  }
  const std::string name = stem + std::string(extension);
  return !extension.empty() && has_world_extension(name) ? name : "";
}

}  // namespace diorama::io
