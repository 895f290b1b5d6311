#include <meshoptimizer.h>

#include "assets/gltf/reader.h"
#include "io/base64.h"
#include "io/web/url.h"

namespace diorama::assets::gltf {
namespace {

/// meshopt spends at least two bits on each sixteen bytes; its newer coding, on each 256.
constexpr size_t greatest_meshopt_expansion = 1024;

constexpr size_t numbers_per_byte = 64;

Json meshopt_of(const Json& owner) {
  const Json extensions = owner["extensions"];
  const Json older = extensions["EXT_meshopt_compression"];
  return older ? older : extensions["KHR_meshopt_compression"];
}

ByteView slice(const Json& view, std::span<const ByteView> buffers) {
  const auto buffer = view.required("buffer").index(buffers.size());
  const size_t offset = view["byteOffset"].whole();
  const size_t length = view.required("byteLength").whole();
  if (buffer && offset + length > buffers[*buffer].size()) {
    view.fail(
        text("ends at byte {} of a buffer that has {}", offset + length, buffers[*buffer].size()));
    return {};
  }
  return buffer ? buffers[*buffer].subspan(offset, length) : ByteView();
}

bool undo_filter(std::string_view filter, Bytes& bytes, size_t count, size_t stride) {
  const bool small = stride == 4 || stride == 8;
  if (filter == "OCTAHEDRAL" && small) {
    meshopt_decodeFilterOct(bytes.data(), count, stride);
  } else if (filter == "COLOR" && small) {
    meshopt_decodeFilterColor(bytes.data(), count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(bytes.data(), count, stride);
  } else if (filter == "EXPONENTIAL") {
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  } else {
    return filter == "NONE";
  }
  return true;
}

/// `room` is for all of a file's views together, which may name the same packed bytes.
Bytes unpack_meshopt(const Json& packing, ByteView packed, size_t& room) {
  const size_t count = packing.required("count").whole(0, most_elements);
  const size_t stride = packing.required("byteStride").whole(4, 256);
  const std::string_view mode = packing.required("mode").view();
  if (count * stride > std::min(room, packed.size() * greatest_meshopt_expansion)) {
    packing.fail("claims more data than its bytes can hold");
    return {};
  }
  room -= count * stride;
  Bytes bytes(count * stride);
  const auto run = [&](auto decode) {
    return decode(bytes.data(), count, stride, packed.data(), packed.size()) == 0;
  };
  const bool index_sized = stride == 2 || stride == 4;
  bool unpacked = false;
  if (mode == "ATTRIBUTES" && stride != 0 && stride % 4 == 0) {
    unpacked = run(meshopt_decodeVertexBuffer) &&
               undo_filter(packing["filter"].string("NONE"), bytes, count, stride);
  } else if (mode == "TRIANGLES" && index_sized && count % 3 == 0) {
    unpacked = run([](auto... arguments) { return meshopt_decodeIndexBuffer(arguments...); });
  } else if (mode == "INDICES" && index_sized) {
    unpacked = run([](auto... arguments) { return meshopt_decodeIndexSequence(arguments...); });
  }
  packing.expect(unpacked, "holds meshopt data that does not unpack");
  return bytes;
}

}  // namespace

Result<std::string> Reader::file_of(const Json& uri) const {
  return io::confined_beside(path, io::unescaped(uri.view()));
}

Result<Bytes> Reader::fetch(const Json& uri) const {
  const std::string_view address = uri.view();
  if (address.starts_with("data:")) {
    return io::from_base64(address.substr(address.find(',') + 1));
  }
  return source.read(DIORAMA_TRY(file_of(uri)), problems);
}

void Reader::read_views(ByteView binary) {
  std::vector<ByteView> buffers;
  std::map<std::string, ByteView> files;
  size_t room = greatest_meshopt_expansion * binary.size();
  for (const Json& buffer : root["buffers"].items()) {
    const Json uri = buffer["uri"];
    // Any number of buffers may name one file, which is read and counted once.
    const std::string file =
        uri.view().starts_with("data:") ? uri.path() : file_of(uri).value_or("");
    // A meshopt fallback buffer is for readers that lack the extension, and often has no data.
    if (!uri || meshopt_of(buffer)["fallback"].boolean()) {
      buffers.push_back(buffers.empty() ? binary : ByteView());
    } else if (files.contains(file)) {
      buffers.push_back(files[file]);
    } else if (Result<Bytes> bytes = fetch(uri)) {
      files[file] = buffers.emplace_back(storage.emplace_back(*std::move(bytes)));
      room += greatest_meshopt_expansion * buffers.back().size();
    } else {
      uri.fail(bytes.error().text());
      return;
    }
  }
  for (const Json& view : root["bufferViews"].items()) {
    const Json packing = meshopt_of(view);
    const ByteView bytes =
        packing ? storage.emplace_back(unpack_meshopt(packing, slice(packing, buffers), room))
                : slice(view, buffers);
    views.push_back({bytes, view["byteStride"].whole(0, 256)});
  }
  for (const ByteView bytes : storage) {
    numbers_left += numbers_per_byte * bytes.size();
  }
  numbers_left += numbers_per_byte * binary.size();
}

}  // namespace diorama::assets::gltf
