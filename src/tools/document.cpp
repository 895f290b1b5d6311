#include <diorama/document.h>
#include <diorama/engine.h>
#include <rapidjson/error/en.h>
#include <rapidjson/pointer.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include "assets/splat_files/splat_files.h"
#include "engine/core.h"
#include "formats/blitz/blitz.h"
#include "io/files.h"
#include "io/json/json.h"
#include "io/json/json_text.h"

namespace diorama {
namespace {

using io::JsonText;

// The tree holds each string and number as its JSON text, so that a number keeps its digits.
// Unlike RapidJSON's usual allocator, this one frees what an edit replaces.
using Tree = rapidjson::GenericDocument<rapidjson::UTF8<>, rapidjson::CrtAllocator>;
using TreeValue = Tree::ValueType;
using TreePointer = rapidjson::GenericPointer<TreeValue>;

// NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)
struct TreeBuilder : Tree {
  bool String(const char* letters, size_t length, bool /*copy*/) {
    const JsonText quoted(std::string_view(letters, length));
    return Tree::String(quoted.text().data(), quoted.text().size(), true);
  }
  bool StartObject() { return ++depth <= io::deepest_nesting && Tree::StartObject(); }
  bool StartArray() { return ++depth <= io::deepest_nesting && Tree::StartArray(); }
  bool EndObject(size_t count) { return depth-- > 0 && Tree::EndObject(count); }
  bool EndArray(size_t count) { return depth-- > 0 && Tree::EndArray(count); }

  size_t depth = 0;
};

struct TreeWriter : rapidjson::Writer<rapidjson::StringBuffer> {
  using Writer::Writer;
  bool String(const char* json, size_t length, bool /*copy*/) {
    return RawValue(json, length, rapidjson::kStringType);
  }
};
// NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

Result<TreeValue> parse_value(std::string_view json) {
  constexpr unsigned flags =
      rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseValidateEncodingFlag;
  rapidjson::MemoryStream memory(json.data(), json.size());
  rapidjson::EncodedInputStream<rapidjson::UTF8<>, rapidjson::MemoryStream> stream(memory);
  rapidjson::Reader reader;
  TreeBuilder builder;
  const auto parse = [&](Tree& /*tree*/) {
    return !reader.Parse<flags>(stream, builder).IsError();
  };
  TreeValue& value = builder.Populate(parse);
  if (reader.HasParseError()) {
    return fail("is not valid JSON: {}", rapidjson::GetParseError_En(reader.GetParseErrorCode()));
  }
  return std::move(value);
}

/// The object or list that a pointer's last step is taken in. That step may lead to a new member,
/// or just past the end of the list.
Result<TreeValue*> holder_of(TreeValue& root, std::string_view pointer) {
  const TreePointer steps(pointer.data(), pointer.size());
  if (const size_t count = steps.GetTokenCount(); steps.IsValid() && count != 0) {
    TreeValue* holder = TreePointer(steps.GetTokens(), count - 1).Get(root);
    if (holder != nullptr &&
        (holder->IsObject() ||
         (holder->IsArray() &&
          (pointer.ends_with("/-") || steps.GetTokens()[count - 1].index <= holder->Size())))) {
      return holder;
    }
  }
  return fail("there is no such place as \"{}\"", pointer);
}

Result<> check_text(ByteView bytes, const std::string& file) {
  Problems problems;
  DIORAMA_TRY(formats::blitz::parse(bytes, file, problems));
  return problems.status();
}

Result<std::vector<JsonText::Member>> summary_of(const load::AssetRef& asset) {
  const auto model = load::view_as<assets::Model>(asset);
  const auto cloud = load::view_as<assets::SplatCloud>(asset);
  if (!model && !cloud) {
    return fail("is neither a model nor splats");
  }
  size_t surfaces = 0;
  size_t vertices = cloud ? cloud->count : 0;
  for (const auto& mesh :
       model ? model->meshes : std::span<const std::vector<assets::Primitive>>()) {
    surfaces += mesh.size();
    for (const assets::Primitive& primitive : mesh) {
      vertices += primitive.vertices.size();
    }
  }
  const auto [min, max] = formats::blitz::summary_bounds(model ? model->bounds : cloud->bounds);
  return std::vector<JsonText::Member>{
      {"bounds", JsonText::list({min.x, min.y, min.z, max.x, max.y, max.z})},
      {"surfaces", surfaces},
      {"vertices", vertices},
      {"triangles", model ? model->triangles : 0},
      {"bytes", asset->bytes}};
}

}  // namespace

struct WorldDocument::State {
  std::string file;
  TreeValue tree;
  Bytes on_disk;  ///< What the file held when it was last read or saved.
};

WorldDocument::WorldDocument(std::unique_ptr<State> state) : state_(std::move(state)) {}
WorldDocument::WorldDocument(WorldDocument&& other) noexcept = default;
WorldDocument& WorldDocument::operator=(WorldDocument&& other) noexcept = default;
WorldDocument::~WorldDocument() = default;

Result<WorldDocument> WorldDocument::open(const std::string& file) {
  return guarded([&]() -> Result<WorldDocument> {
    const Bytes bytes = DIORAMA_TRY(io::read_file(file, formats::blitz::check_size));
    DIORAMA_TRY(check_text(bytes, file));
    return WorldDocument(std::make_unique<State>(
        file, DIORAMA_TRY(in_file(file, parse_value(text_of(bytes)))), bytes));
  });
}

std::optional<std::string> WorldDocument::get(std::string_view pointer) const {
  const TreePointer steps(pointer.data(), pointer.size());
  const TreeValue* value = steps.IsValid() ? steps.Get(state_->tree) : nullptr;
  if (value == nullptr) {
    return std::nullopt;
  }
  rapidjson::StringBuffer buffer;
  TreeWriter writer(buffer);
  value->Accept(writer);
  return JsonText::raw({buffer.GetString(), buffer.GetSize()}).laid_out("\n");
}

Result<> WorldDocument::set(std::string_view pointer, std::string_view json) {
  return guarded([&]() -> Result<> {
    TreeValue value = DIORAMA_TRY(parse_value(json));
    DIORAMA_TRY(holder_of(state_->tree, pointer));
    rapidjson::CrtAllocator allocator;
    TreePointer(pointer.data(), pointer.size()).Set(state_->tree, value, allocator);
    return {};
  });
}

Result<> WorldDocument::insert(std::string_view pointer, std::string_view json) {
  return guarded([&]() -> Result<> {
    TreeValue value = DIORAMA_TRY(parse_value(json));
    TreeValue& list = *DIORAMA_TRY(holder_of(state_->tree, pointer));
    if (!list.IsArray()) {
      return fail("\"{}\" is not a place in a list", pointer);
    }
    rapidjson::CrtAllocator allocator;
    list.PushBack(value, allocator);
    if (TreeValue* place = TreePointer(pointer.data(), pointer.size()).Get(state_->tree)) {
      std::rotate(place, list.End() - 1, list.End());
    }
    return {};
  });
}

Result<> WorldDocument::remove(std::string_view pointer) {
  return guarded([&]() -> Result<> {
    DIORAMA_TRY(holder_of(state_->tree, pointer));
    return TreePointer(pointer.data(), pointer.size()).Erase(state_->tree)
               ? Result<>()
               : fail("there is nothing at \"{}\"", pointer);
  });
}

Result<> WorldDocument::summarise(Engine& engine, const std::string& root) {
  return guarded([&]() -> Result<> {
    const io::Location location = DIORAMA_TRY(io::locate(state_->file, {.root = root}));
    const std::string json = text();
    Problems problems;
    const auto document =
        DIORAMA_TRY(io::JsonDocument::parse(bytes_of(json), state_->file, problems));
    std::vector<std::pair<std::string, std::vector<JsonText::Member>>> summaries;
    const std::vector<io::Json> entries = document.root()["assets"].items();
    for (size_t index = 0; index < entries.size(); ++index) {
      if (const io::Json& entry = entries[index]; entry["kind"].view() == "model") {
        const std::string file = DIORAMA_TRY(
            in_file(state_->file, io::confined_beside(location.file, entry["source"].view())));
        const Asset asset{assets::is_splat_file(file) ? AssetKind::splats : AssetKind::model, file,
                          entry["source"].path()};
        load::Fetcher fetcher{
            engine::Core::of(engine).cache, location.source,
            std::make_shared<Description>(Description{.record = state_->file, .assets = {asset}})};
        summaries.emplace_back(diorama::text("/assets/{}/summary", index),
                               DIORAMA_TRY(fetcher.fetch(0).and_then(summary_of)));
      }
    }
    // Member by member, so that what else a summary holds is kept.
    for (const auto& [place, members] : summaries) {
      if (!get(place).value_or("").starts_with('{')) {
        DIORAMA_TRY(set(place, "{}"));
      }
      for (const auto& [key, value] : members) {
        DIORAMA_TRY(set(diorama::text("{}/{}", place, key), value.text()));
      }
    }
    return {};
  });
}

std::string WorldDocument::text() const {
  return get("").value_or("") + "\n";
}

Result<> WorldDocument::save() const {
  return guarded([&]() -> Result<> {
    const std::string json = text();
    DIORAMA_TRY(check_text(bytes_of(json), state_->file));
    const auto lock = DIORAMA_TRY(io::FolderLock::round(state_->file));
    if (const Result<Bytes> now = io::read_file(state_->file);
        now && *now != state_->on_disk && text_of(*now) != json) {
      return fail_in(
          state_->file,
          "has changed since it was opened, and that change would be lost: open it again");
    }
    DIORAMA_TRY(io::write_file(state_->file, bytes_of(json)));
    state_->on_disk.assign(json.begin(), json.end());
    return {};
  });
}

}  // namespace diorama
