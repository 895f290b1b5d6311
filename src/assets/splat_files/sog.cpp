#include "assets/splat_files/sog.h"

#include "assets/images/image.h"
#include "io/json/json.h"

namespace diorama::assets {

namespace {

using io::Json;
/// What each byte stands for, in each channel.
using Values = std::array<std::array<float, 256>, 4>;

struct Reader {
  /// It has `texels` at least.
  Result<Picture> image(const Json& group, size_t place, size_t texels) const {
    const std::vector<Json> files = group.required("files").items();
    if (place >= files.size()) {
      group["files"].fail(text("needs {} images", place + 1));
    }
    DIORAMA_TRY(own.status());
    const std::string file = DIORAMA_TRY(io::confined_beside(path, files[place].view()));
    Picture picture = DIORAMA_TRY(
        in_file(source.name_of(file), decode_image(DIORAMA_TRY(source.read(file, warnings)))));
    if (picture.pixels.size() / 4 < texels) {
      return fail_in(source.name_of(file), "has fewer than the {} pixels needed", texels);
    }
    return picture;
  }

  const io::Source& source;
  const std::string& path;
  Problems& own;
  Problems& warnings;
};

/// A number for each channel, or one for all.
vec4 limits_of(const Json& json) {
  vec4 limits(json.is_list() ? 0 : json.number());
  const std::vector<Json> items = json.is_list() ? json.items() : std::vector<Json>();
  for (size_t at = 0; at < std::min<size_t>(items.size(), 4); ++at) {
    limits[static_cast<int>(at)] = items[at].number();
  }
  return limits;
}

/// From a codebook, or in version 1 from a range.
Values values_of(const Json& group) {
  Values values{};
  const std::vector<Json> entries = group["codebook"].items_or_nulls();
  std::vector<float> book(entries.size());
  for (size_t at = entries.size(); at-- > 0;) {
    // JSON has no infinity, so a writer's lowest entry can come out as null. It is one step lower.
    if (!entries[at] && at == 0 && book.size() > 1) {
      book[0] = book[1] - (book.back() - book[1]) / 255;
    } else if (!entries[at]) {
      entries[at].fail("cannot be null");
    } else {
      book[at] = entries[at].number();
    }
  }
  const vec4 min = limits_of(book.empty() ? group.required("mins") : Json());
  const vec4 max = limits_of(book.empty() ? group.required("maxs") : Json());
  for (size_t byte = 0; byte < 256; ++byte) {
    const vec4 value = byte < book.size() ? vec4(book[byte]) : glm::mix(min, max, byte / 255.0F);
    for (int channel = 0; channel < 4; ++channel) {
      values[channel][byte] = value[channel];
    }
  }
  return values;
}

glm::uvec4 texel(const Picture& picture, size_t index) {
  return read_as<glm::u8vec4>(&picture.pixels[4 * index]);
}

vec3 look_up(const Values& values, glm::uvec4 bytes) {
  return {values[0][bytes.r], values[1][bytes.g], values[2][bytes.b]};
}

Result<> read_harmonics(const Reader& reader, const Json& json, SplatSet& set) {
  constexpr size_t entries_across = 64;
  const Values values = values_of(json);
  const Picture palette = DIORAMA_TRY(reader.image(json, 0, 1));
  const Picture labels = DIORAMA_TRY(reader.image(json, 1, set.splats.size()));
  const size_t terms = palette.width / entries_across;
  set.degree = degree_for(terms);
  if (palette.width != entries_across * set.terms()) {
    return fail("has an image of harmonics that is not 192, 512 or 960 pixels wide");
  }
  for (size_t index = 0; index < set.splats.size(); ++index) {
    const size_t first = (texel(labels, index).r | texel(labels, index).g << 8) * set.terms();
    if (first + set.terms() > palette.pixels.size() / 4) {
      return fail("gives point {} harmonics that its palette does not have", index);
    }
    for (size_t term = 0; term < set.terms(); ++term) {
      set.harmonics.push_back(look_up(values, texel(palette, first + term)));
    }
  }
  return {};
}

Result<SplatSet> read(const Reader& reader, const Json& root) {
  const size_t version = root["version"].whole(1);
  if (version > 2) {
    return fail("is SOG version {}, and this reader knows versions 1 and 2", version);
  }
  const Json means = root.required("means");
  const std::vector<Json> shape = means["shape"].items();
  const size_t count = (shape.empty() ? root.required("count") : shape[0]).whole(0, most_splats);
  const vec3 min = limits_of(means.required("mins"));
  const vec3 max = limits_of(means.required("maxs"));
  const Values sizes = values_of(root.required("scales"));
  const Values colours = values_of(root.required("sh0"));
  for (const char* group : {"means", "scales", "quats", "sh0", "shN"}) {
    for (const Json& file : root[group]["files"].items()) {
      reader.source.prefetch(io::confined_beside(reader.path, file.view()).value_or(reader.path));
    }
  }
  const Picture low = DIORAMA_TRY(reader.image(means, 0, count));
  const Picture high = DIORAMA_TRY(reader.image(means, 1, count));
  const Picture scales = DIORAMA_TRY(reader.image(root["scales"], 0, count));
  const Picture turns = DIORAMA_TRY(reader.image(root.required("quats"), 0, count));
  const Picture looks = DIORAMA_TRY(reader.image(root["sh0"], 0, count));
  const bool has_logits = !root["sh0"]["codebook"];
  SplatSet set{.antialiased = root["antialias"].boolean() || root["model"].view() == "antialiased"};
  set.splats.reserve(count);
  for (size_t index = 0; index < count; ++index) {
    const vec3 bent =
        glm::mix(min, max, vec3(texel(low, index) | texel(high, index) << 8U) / 65535.0F);
    const glm::uvec4 turn = texel(turns, index);
    const glm::uvec4 look = texel(looks, index);
    set.splats.push_back(
        {glm::sign(bent) * (glm::exp(glm::abs(bent)) - 1.0F),
         glm::exp(look_up(sizes, texel(scales, index))),
         rotation_from_three((vec3(turn) / 127.5F - 1.0F) / std::numbers::sqrt2_v<float>,
                             turn.a & 3),
         0.5F + constant_term * look_up(colours, look),
         has_logits ? opacity_of(colours[3][look.a]) : look.a / 255.0F});
  }
  DIORAMA_TRY(root["shN"] ? read_harmonics(reader, root["shN"], set) : Result<>());
  return set;
}

}  // namespace

Result<SplatSet> decode_sog(ByteView meta, const io::Source& source, const std::string& path,
                            Problems& problems) {
  Problems own;
  const auto document = DIORAMA_TRY(io::JsonDocument::parse(meta, source.name_of(path), own));
  return read({source, path, own, problems}, document.root());
}

}  // namespace diorama::assets
