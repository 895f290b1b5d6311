#include <algorithm>

#include "assets/splat_files/splat_files.h"
#include "formats/blitz/blitz.h"
#include "formats/blitz/reader.h"
#include "formats/jolt_authoring/authoring.h"

namespace diorama::formats::blitz {
namespace {

/// In the order of `Kind`.
constexpr std::array<std::string_view, 17> kind_names{
    "model",       "texture",  "heightmap",        "sound",
    "shader",      "material", "physics",          "particles",
    "environment", "postfx",   "sound-definition", "soundscape",
    "audiomix",    "animset",  "native-ui",        "terrain-definition",
    "prefab"};
/// How the kinds that are files are decoded, if nothing uses them in another way.
constexpr std::array usual_decoding{AssetKind::model, AssetKind::texture, AssetKind::relief,
                                    AssetKind::sound, AssetKind::bytes};

int urgency(Loading loading) {
  return loading == Loading::required ? 2 : int{loading == Loading::streaming};
}

void raise(Entry& first, Loading loading) {
  for (std::vector open{&first}; !open.empty();) {
    Entry& entry = *open.back();
    open.pop_back();
    if (urgency(entry.loading) < urgency(loading)) {
      entry.loading = loading;
      open.append_range(entry.needs);
    }
  }
}

void check_heading(const Entry& entry) {
  const Json& json = entry.definition;
  if (entry.kind == Kind::physics) {
    return;
  }
  json["version"].strict().expect(
      json["version"].whole(1) == 1,
      "needs to be 1, the only version of resources that this reader knows");
  const std::string_view name = kind_names[std::to_underlying(entry.kind)];
  json["kind"].expect(json["kind"].view() == name, R"(is "{}", and the asset "{}" is a {})",
                      json["kind"].view(), entry.id, name);
}

}  // namespace

Assets::Assets(const io::Source& source, std::string path, bool read_files, Problems& problems,
               Description& description)
    : source_(source),
      path_(std::move(path)),
      read_files_(read_files),
      problems_(problems),
      description_(description) {}

void Assets::read_source(Entry& entry) {
  const bool is_file = entry.kind <= Kind::shader;
  const Json source =
      is_file || !entry.definition ? entry.json.required("source") : entry.json["source"];
  entry.definition.expect(!is_file && !source,
                          is_file ? "is only for resources: this kind of asset is a file"
                                  : "cannot be given beside a source");
  if (!source.view().empty() || source.is_string()) {
    const Result<std::string> path = io::confined_beside(path_, source.view());
    entry.file = path.value_or("");
    if (!path) {
      source.fail(path.error().message +
                  (source.view().contains("..") ? "; --root lets a world reach higher" : ""));
    }
  }
  if (is_file || entry.file.empty() || !read_files_) {
    return;
  }
  const Result<Bytes> bytes = source_.read(
      entry.file, problems_, entry.kind == Kind::physics ? jolt_authoring::check_size : check_size);
  const std::string name = source_.name_of(entry.file);
  if (!bytes) {
    source.fail(bytes.error().text());
  } else if (auto document = io::JsonDocument::parse(
                 *bytes, name, problems_,
                 entry.kind == Kind::physics ? io::Dialect::lenient : io::Dialect::strict)) {
    entry.definition = documents_.emplace_back(*std::move(document)).root();
  } else {
    problems_.add(document.error());
  }
}

void Assets::read(const Json& list) {
  for (const Json& json : list.items()) {
    Entry& entry = entries.emplace_back(json, json["inline"], json.required("id").name());
    entry.kind = json.required("kind").choice(kind_names, Kind::model);
    entry.loading = json["loading"].choice({{"required", Loading::required},
                                            {"streaming", Loading::streaming},
                                            {"manual", Loading::manual}},
                                           Loading::required);
    json["id"].expect(by_id_.emplace(entry.id, &entry).second || entry.id.empty(),
                      "\"{}\" is already the id of an earlier asset", entry.id);
    entry.bounds = read_bounds(json["summary"].required("bounds"));
    for (const char* count : {"surfaces", "vertices", "triangles", "bytes"}) {
      json["summary"][count].whole();
    }
    read_source(entry);
    if (entry.kind > Kind::shader) {
      entry.definition = entry.definition.optional();
      check_heading(entry);
      description_.resources.push_back({entry.id,
                                        std::string(kind_names[std::to_underlying(entry.kind)]),
                                        entry.definition.raw()});
    }
  }
}

bool Assets::is(const Json& id, Kind kind) const {
  const auto found = by_id_.find(id.view());
  return found != by_id_.end() && found->second->kind == kind;
}

Entry* Assets::use(const Json& id, Kind kind) {
  if (!is(id, kind)) {
    if (id.is_string()) {
      // Which kind a member of ours takes is a guess, but an id that is no asset's is plainly
      // wrong.
      (by_id_.contains(id.view()) ? id : id.strict())
          .fail(text(R"("{}" is not the id of an asset of the kind "{}")", id.view(),
                     kind_names[std::to_underlying(kind)]));
    }
    return nullptr;
  }
  Entry& entry = *by_id_.at(id.view());
  if (consumer != nullptr) {
    consumer->needs.push_back(&entry);
    raise(entry, consumer->loading);
  } else if (entry.loading != Loading::required) {
    id.strict().fail(
        text(R"("{}" is used from the start, so its loading needs to be "required")", entry.id));
  }
  return &entry;
}

Index Assets::resource(const Json& id, Kind kind) {
  const Entry* entry = use(id, kind);
  return entry != nullptr ? entry->index : no_index;
}

Index Assets::file(const Entry* entry, AssetKind decoded_as, bool streams) {
  if (entry == nullptr) {
    return no_index;
  }
  const bool splats = decoded_as == AssetKind::model && assets::is_splat_file(entry->file);
  const auto [known, is_new] = files.try_emplace({entry, decoded_as});
  if (is_new) {
    known->second = add_to(description_.assets, {.kind = splats ? AssetKind::splats : decoded_as,
                                                 .file = entry->file,
                                                 .named_at = entry->json["source"].path(),
                                                 .streams = streams});
  }
  description_.assets[known->second].streams &= streams;
  return known->second;
}

void Assets::finish() {
  for (const Entry& entry : entries) {
    const auto first = files.lower_bound({&entry, AssetKind()});
    if (first != files.end() && first->first.first == &entry) {
      description_.asset_names.push_back({entry.id, first->second});
    } else if (entry.kind <= Kind::shader) {
      description_.asset_names.push_back(
          {entry.id, file(&entry, usual_decoding[std::to_underlying(entry.kind)], false)});
    }
  }
  // With a sound record, a missing file is left for its load to report, or to stand in for.
  const bool looks_for_files = read_files_ && !problems_.status();
  for (const auto& [key, asset] : files) {
    if (const Entry& entry = *key.first;
        looks_for_files && !entry.file.empty() && !source_.has(entry.file)) {
      entry.json["source"].fail(source_.name_of(entry.file) + ": there is no such file");
    }
    description_.assets[asset].loading = key.first->loading;
  }
}

}  // namespace diorama::formats::blitz
