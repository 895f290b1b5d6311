#include <algorithm>

#include "assets/gltf/reader.h"
#include "assets/splat_files/spz.h"

namespace diorama::assets::gltf {

namespace {

struct Attributes {
  /// By its name in the extension, or in the extension's first draft.
  Elements<float> get(std::string_view name, size_t width, std::string_view old_name = "") const {
    const Json reference = all[text("{}:{}", splat_extension, name)];
    Elements<float> values =
        reader.floats(reference || old_name.empty() ? reference : all[old_name], width);
    if (!values.values.empty() && values.count() != count) {
      all.fail(text("has {} of {} for {} points", values.count(), name, count));
      return {};
    }
    return values;
  }

  const Reader& reader;
  Json all;
  size_t count;
};

void read_harmonics(const Attributes& attributes, SplatSet& set) {
  std::vector<Elements<float>> terms;
  for (uint32_t degree = 1; degree <= 3 && set.degree + 1 == degree; ++degree) {
    for (uint32_t term = 0; term <= 2 * degree; ++term) {
      terms.push_back(attributes.get(text("SH_DEGREE_{}_COEF_{}", degree, term), 3));
    }
    set.degree +=
        std::ranges::none_of(terms, [](const auto& each) { return each.values.empty(); }) ? 1 : 0;
  }
  for (size_t at = 0; at < attributes.count * set.terms(); ++at) {
    set.harmonics.emplace_back(terms[at % set.terms()].at(at / set.terms()));
  }
}

void take_colour_space(const Json& extension, SplatSet& set) {
  set.linear = extension["colorSpace"].view().starts_with("lin");
  for (Splat& splat : set.linear ? set.splats : std::span<Splat>()) {
    splat.colour = linear_to_srgb(splat.colour);
  }
}

SplatSet read_plain(const Reader& reader, const Json& primitive) {
  const Json all = primitive.required("attributes");
  const Elements<float> centres = reader.floats(all.required("POSITION"), 3);
  const Attributes attributes{reader, all, centres.count()};
  const Elements<float> sizes = attributes.get("SCALE", 3, "_SCALE");
  const Elements<float> turns = attributes.get("ROTATION", 4, "_ROTATION");
  const Elements<float> opacities = attributes.get("OPACITY", 1);
  const Elements<float> terms = attributes.get("SH_DEGREE_0_COEF_0", 3);
  const Elements<float> colours =
      terms.values.empty() ? attributes.get("COLOR", 3, "COLOR_0") : terms;
  if (std::min({sizes.count(), turns.count(), colours.count()}) < centres.count()) {
    all.fail("needs a scale, a rotation and a colour for its splats");
    return {};
  }
  // Drafts of the extension had logarithms and logits, which show by being out of range.
  const bool logs = std::ranges::any_of(sizes.values, [](float size) { return size < 0; });
  const bool logits =
      std::ranges::any_of(opacities.values, [](float value) { return value < 0 || value > 1; });
  SplatSet set;
  for (size_t index = 0; index < centres.count(); ++index) {
    const vec4 turn = turns.at(index);
    const vec4 given = colours.at(index, vec4(1));
    const vec3 colour = terms.values.empty() ? vec3(given) : 0.5F + constant_term * vec3(given);
    const float opacity = opacities.values.empty() ? given.a : opacities.at(index).x;
    set.splats.push_back({centres.at(index), logs ? glm::exp(sizes.at(index)) : sizes.at(index),
                          quat(turn.w, vec3(turn)), colour,
                          logits ? opacity_of(opacity) : opacity});
  }
  read_harmonics(attributes, set);
  take_colour_space(primitive["extensions"][splat_extension], set);
  return set;
}

Result<SplatSet> read_mesh(const Reader& reader, const Json& mesh, Workers& workers) {
  SplatSet all;
  for (const Json& primitive : mesh["primitives"].items()) {
    const Json extension = primitive["extensions"][splat_extension];
    if (const auto view = extension["extensions"][packed_splat_extension]["bufferView"].index(
            reader.views.size())) {
      const ByteView packed = reader.views[*view].bytes;
      SplatSet own = DIORAMA_TRY(read_spz({packed.begin(), packed.end()}, workers));
      take_colour_space(extension, own);
      const size_t numbers = own.splats.size() * sizeof(Splat) / sizeof(float);
      if (numbers > reader.numbers_left) {
        return fail("names its packed splats more often than its bytes can account for");
      }
      reader.numbers_left -= numbers;
      all.append(own);
    } else if (extension) {
      all.append(read_plain(reader, primitive));
    }
  }
  return all;
}

}  // namespace

Result<SplatSet> read_splats(const Reader& reader, const Model& model, Workers& workers) {
  const std::vector<Json> meshes = reader.root["meshes"].items();
  SplatSet all;
  for (size_t node = 0; node < model.nodes.size(); ++node) {
    if (model.nodes[node].mesh < 0 || model.nodes[node].hidden) {
      continue;
    }
    SplatSet own = DIORAMA_TRY(read_mesh(reader, meshes[model.nodes[node].mesh], workers));
    DIORAMA_TRY(reader.problems.status());
    if (all.splats.size() + own.splats.size() > most_splats) {
      return fail("holds more than the limit of {} points", most_splats);
    }
    drop_unusable(own);
    if (model.rest[node] != mat4(1)) {
      transform(own, model.rest[node], workers);
    }
    all.append(own);
  }
  return all;
}

}  // namespace diorama::assets::gltf
