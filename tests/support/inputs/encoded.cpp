#include "support/inputs/encoded.h"

#include <draco/compression/encode.h>
#include <meshoptimizer.h>
#include <sndfile.h>
#include <turbojpeg.h>
#include <webp/encode.h>

#include <cmath>
#include <numeric>

#include "io/files.h"
#include "support/inputs/scenes.h"
#include "support/must.h"

namespace diorama::test {
namespace {

using namespace std::string_literals;

template <class Number, class... Values>
std::string packed(Values... values) {
  return std::string(text_of(bytes_of(std::array{static_cast<Number>(values)...})));
}

}  // namespace

Bytes small_jpeg(bool progressive) {
  constexpr int width = 24;
  constexpr int height = 16;
  Bytes pixels(size_t{3} * width * height);
  std::ranges::iota(pixels, 0);
  const std::unique_ptr<void, void (*)(tjhandle)> encoder(tj3Init(TJINIT_COMPRESS), tj3Destroy);
  tj3Set(encoder.get(), TJPARAM_QUALITY, 50);
  tj3Set(encoder.get(), TJPARAM_SUBSAMP, TJSAMP_420);
  tj3Set(encoder.get(), TJPARAM_PROGRESSIVE, int{progressive});
  uint8_t* file = nullptr;
  size_t size = 0;
  tj3Compress8(encoder.get(), pixels.data(), width, 0, height, TJPF_RGB, &file, &size);
  const std::unique_ptr<void, void (*)(void*)> held(file, tj3Free);
  return {file, file + size};
}

Bytes small_lossy_webp() {
  uint8_t* data = nullptr;
  const size_t size = WebPEncodeRGBA(Bytes(64, 9).data(), 4, 4, 16, 85, &data);
  Bytes file(data, data + size);
  WebPFree(data);
  return file;
}

Bytes run_length_bmp(uint32_t bits) {
  const Bytes runs = bits == 8 ? Bytes{3, 0, 0, 0, 0, 3, 1, 0, 1, 0, 0, 1}
                               : Bytes{3, 0, 0, 0, 0, 3, 0x10, 0x10, 0, 1};
  const auto size = static_cast<uint32_t>(runs.size());
  Bytes file{'B', 'M'};
  append(file, bytes_of(std::array<uint32_t, 15>{62 + size, 0, 62, 40, 3, 2, 1 | bits << 16,
                                                 8 / bits, size, 0, 0, 2, 0, 0xff0000, 0x00ff00}));
  append(file, runs);
  return file;
}

Bytes small_sound(SoundFormat format) {
  constexpr int rate = 8000;
  constexpr std::array<int, 3> formats{int{SF_FORMAT_FLAC} | SF_FORMAT_PCM_S8,
                                       int{SF_FORMAT_OGG} | SF_FORMAT_VORBIS,
                                       int{SF_FORMAT_MPEG} | SF_FORMAT_MPEG_LAYER_III};
  std::vector<float> tone(rate);
  for (size_t frame = 0; frame < tone.size(); ++frame) {
    tone[frame] = 0.1F * std::sin(0.1F * frame);
  }
  const Folder folder;
  SF_INFO info{.samplerate = rate, .channels = 1, .format = formats[std::to_underlying(format)]};
  SNDFILE* file = sf_open((folder / "sound").c_str(), SFM_WRITE, &info);
  sf_writef_float(file, tone.data(), rate);
  sf_close(file);
  return must(io::read_file(folder / "sound"));
}

Bytes compressed_ply() {
  std::string file = "ply\nformat binary_little_endian 1.0\nelement chunk 1\n";
  for (const char* of : {"", "scale_"}) {
    for (const char* end : {"min", "max"}) {
      file += text("property float {0}_{1}x\nproperty float {0}_{1}y\nproperty float {0}_{1}z\n",
                   end, of);
    }
  }
  file += "element vertex 2\n";
  for (const char* name : {"position", "rotation", "scale", "color"}) {
    file += text("property uint packed_{}\n", name);
  }
  file += "element sh 2\n";
  for (int term = 0; term < 9; ++term) {
    file += text("property uchar f_rest_{}\n", term);
  }
  return bytes_from(file + "end_header\n" +
                    packed<float>(-1, -1, -1, 1, 1, 1, -4, -4, -4, -2, -2, -2) +
                    std::string(size_t{2} * (16 + 9), '\x7f'));
}

Bytes draco_mesh(const TriangleMesh& mesh, bool sequential) {
  const auto points = static_cast<uint32_t>(mesh.positions.size());
  draco::Mesh made;
  made.set_num_points(points);
  draco::GeometryAttribute positions;
  positions.Init(draco::GeometryAttribute::POSITION, nullptr, 3, draco::DT_FLOAT32, false,
                 sizeof(vec3), 0);
  made.attribute(made.AddAttribute(positions, true, points))
      ->buffer()
      ->Write(0, mesh.positions.data(), points * sizeof(vec3));
  for (size_t at = 0; at < mesh.indices.size(); at += 3) {
    made.AddFace({draco::PointIndex(mesh.indices[at]), draco::PointIndex(mesh.indices[at + 1]),
                  draco::PointIndex(mesh.indices[at + 2])});
  }
  draco::Encoder encoder;
  encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 11);
  encoder.SetEncodingMethod(sequential ? draco::MESH_SEQUENTIAL_ENCODING
                                       : draco::MESH_EDGEBREAKER_ENCODING);
  encoder.SetSpeedOptions(3, 3);
  draco::EncoderBuffer buffer;
  encoder.EncodeMeshToBuffer(made, &buffer);
  return bytes_from({buffer.data(), buffer.size()});
}

Bytes meshopt_view(std::string_view mode) {
  const std::vector<uint32_t> values = cube_model({}).surface().indices;
  Bytes view(1024);
  if (mode == "ATTRIBUTES") {
    view.resize(
        meshopt_encodeVertexBuffer(view.data(), view.size(), values.data(), meshopt_count, 4));
  } else if (mode == "TRIANGLES") {
    view.resize(meshopt_encodeIndexBuffer(view.data(), view.size(), values.data(), meshopt_count));
  } else {
    view.resize(
        meshopt_encodeIndexSequence(view.data(), view.size(), values.data(), meshopt_count));
  }
  return view;
}

Bytes triangle_3ds() {
  const auto chunk = [](uint16_t kind, const std::string& body) {
    return packed<uint16_t>(kind) + packed<uint32_t>(body.size() + 6) + body;
  };
  const std::string mesh =
      chunk(0x4110, packed<uint16_t>(3) + packed<float>(0, 1, 0, 0, 1, 2, 1, 3, 0)) +
      chunk(0x4120, packed<uint16_t>(1, 0, 1, 2, 0));
  return bytes_from(chunk(0x4d4d, chunk(0x3d3d, chunk(0x4000, "a\0"s + chunk(0x4100, mesh)))));
}

Bytes triangle_x() {
  return bytes_from(R"(xof 0303txt 0032
AnimationSet turn { Animation { {bone} AnimationKey { 2; 2; 0; 3; 0, 0, 0;;, 9; 3; 1, 0, 0;;; } } }
Frame root {
  Frame bone { FrameTransformMatrix { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1;; } }
  Mesh a {
    3; 0;0;0;, 1;0;0;, 0;1;0;;
    1; 3;0, 1, 2;;
    MeshTextureCoords { 3; 0;0;, 1;0;, 0;1;; }
    MeshMaterialList { 1; 1; 0;;
      Material { 1;0;0;1;; 1; 0;0;0;; 0;0;0;; TextureFilename { "a.png"; } } }
    SkinWeights { "bone"; 3; 0, 1, 2; 1, 1, 1; 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1;; }
  }
})");
}

Bytes triangle_b3d() {
  const auto chunk = [](const char* kind, const std::string& body) {
    return kind + packed<uint32_t>(body.size()) + body;
  };
  const std::string at_rest = packed<float>(0, 0, 0, 1, 1, 1, 1, 0, 0, 0);
  const auto keyed = [](int key, const std::string& rest) { return packed<int>(key) + rest; };
  const std::string look =
      chunk("TEXS", "a.png\0"s + packed<int>(1, 2) + packed<float>(0, 0, 1, 1, 0)) +
      chunk("BRUS",
            packed<int>(1) + "red\0"s + packed<float>(1, 0, 0, 1, 0) + packed<int>(1, 0, 0));
  const std::string mesh =
      chunk("VRTS",
            packed<int>(0, 1, 2) + packed<float>(0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1)) +
      chunk("TRIS", packed<int>(0, 0, 1, 2));
  const std::string one = packed<float>(1);
  const std::string bone = chunk("BONE", keyed(0, one) + keyed(1, one) + keyed(2, one)) +
                           chunk("KEYS", packed<int>(7) + keyed(1, at_rest) + keyed(9, at_rest));
  return bytes_from(
      chunk("BB3D", packed<int>(1) + look +
                        chunk("NODE", "a\0"s + at_rest + chunk("MESH", keyed(-1, mesh)) +
                                          chunk("ANIM", packed<int>(0, 9) + packed<float>(30)) +
                                          chunk("NODE", "bone\0"s + at_rest + bone))));
}

}  // namespace diorama::test
