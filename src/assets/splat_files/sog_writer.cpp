#include <algorithm>
#include <numeric>
#include <queue>
#include <ranges>

#include "assets/images/image.h"
#include "assets/splat_files/sog.h"
#include "core/workers.h"
#include "io/file_set.h"
#include "io/json/json_text.h"

namespace diorama::assets {
namespace {

using io::JsonText;

constexpr size_t most_in_palette = 65'536;
constexpr uint32_t entries_across = 64;

/// 256 values that stand for many, by Lloyd's method.
class Codebook {
 public:
  explicit Codebook(std::vector<float> values) : entries_(256) {
    std::ranges::sort(values);
    // Half way between even steps and even shares, so that rare extremes keep entries too.
    for (size_t entry = 0; entry < entries_.size(); ++entry) {
      entries_[entry] = entry % 2 == 0 ? glm::mix(values.front(), values.back(), entry / 254.0F)
                                       : values[entry * values.size() / 256];
    }
    for (int round = 0; round < 8; ++round) {
      std::ranges::sort(entries_);
      std::vector sums(entries_.size(), glm::dvec2(0));
      for (size_t at = 0; at < values.size(); at += 1 + values.size() / 200'000) {
        sums[nearest(values[at])] += glm::dvec2(values[at], 1);
      }
      for (size_t entry = 0; entry < entries_.size(); ++entry) {
        entries_[entry] =
            sums[entry].y > 0 ? static_cast<float>(sums[entry].x / sums[entry].y) : entries_[entry];
      }
    }
    std::ranges::sort(entries_);
  }

  static Codebook of(std::span<const vec3> triples) {
    std::vector<float> values;
    for (size_t at = 0; at < triples.size(); at += 1 + triples.size() / 300'000) {
      values.insert(values.end(), {triples[at].x, triples[at].y, triples[at].z});
    }
    const Bounds all = Bounds::of(triples);
    values.insert(values.end(), {all.min.x, all.min.y, all.min.z, all.max.x, all.max.y, all.max.z});
    return Codebook(std::move(values));
  }

  [[nodiscard]] glm::u8vec4 texel(vec3 values, uint8_t alpha = 255) const {
    return {nearest(values.x), nearest(values.y), nearest(values.z), alpha};
  }
  [[nodiscard]] JsonText json() const { return JsonText::list_of(entries_); }

 private:
  [[nodiscard]] uint8_t nearest(float value) const {
    const auto above = std::lower_bound(entries_.begin() + 1, entries_.end() - 1, value);
    return above - entries_.begin() - (value - above[-1] < *above - value ? 1 : 0);
  }

  std::vector<float> entries_;
};

/// Splats whose harmonics are alike, and the value at which they are best parted.
struct Cluster {
  Cluster(const SplatSet& set, std::span<uint32_t> own) : members(own), mean(set.terms(), vec3(0)) {
    std::vector squares(set.terms(), vec3(0));
    const size_t stride = 1 + members.size() / 256;
    const auto seen = static_cast<float>(divide_up(members.size(), stride));
    for (size_t at = 0; at < members.size(); at += stride) {
      for (size_t term = 0; term < mean.size(); ++term) {
        const vec3 value = set.harmonics[members[at] * mean.size() + term];
        mean[term] += value / seen;
        squares[term] += value * value / seen;
      }
    }
    for (size_t term = 0; term < mean.size() && members.size() > 1; ++term) {
      const vec3 errors =
          (squares[term] - mean[term] * mean[term]) * static_cast<float>(members.size());
      if (const int colour = longest_axis(errors); errors[colour] > error) {
        error = errors[colour];
        widest = {term, colour};
      }
    }
  }

  bool operator<(const Cluster& other) const { return error < other.error; }

  std::span<uint32_t> members;
  std::vector<vec3> mean;
  float error = 0;
  std::pair<size_t, int> widest;
};

/// Splits the cluster that errs most until the palette is full. Returns each splat's entry.
std::vector<uint16_t> fill_palette(const SplatSet& set, std::vector<vec3>& palette) {
  std::vector<uint32_t> order(set.splats.size());
  std::ranges::iota(order, 0);
  std::priority_queue<Cluster> clusters;
  clusters.emplace(set, order);
  while (clusters.size() < most_in_palette && clusters.top().error > 1e-6F) {
    const Cluster worst = clusters.top();
    clusters.pop();
    const size_t term = worst.widest.first;
    const int colour = worst.widest.second;
    const auto upper = std::ranges::partition(worst.members, [&](uint32_t member) {
      return set.harmonics[member * set.terms() + term][colour] < worst.mean[term][colour];
    });
    const size_t all = worst.members.size();
    const size_t lower = upper.empty() || upper.size() == all ? all / 2 : all - upper.size();
    clusters.emplace(set, worst.members.first(lower));
    clusters.emplace(set, worst.members.subspan(lower));
  }
  std::vector<uint16_t> labels(set.splats.size());
  for (uint16_t label = 0; !clusters.empty(); clusters.pop(), ++label) {
    palette.append_range(clusters.top().mean);
    for (const uint32_t member : clusters.top().members) {
      labels[member] = label;
    }
  }
  return labels;
}

class SogWriter {
 public:
  SogWriter(const SplatSet& set, Workers& workers) : set_(set), workers_(workers) {
    // Neighbours in space become neighbours in the pictures, which then pack far better.
    SplatCloud cloud;
    order_.resize(set.splats.size());
    arrange_splats(
        cloud, each(&Splat::centre),
        [&](uint32_t first, std::span<const uint32_t> from) {
          std::ranges::copy(from, order_.begin() + first);
        },
        workers);
  }

  Result<Bytes> write() {
    const auto log_size = [](const Splat& splat) { return glm::log(splat.size); };
    const auto first_term = [](const Splat& splat) {
      return (splat.colour - 0.5F) / constant_term;
    };

    JsonText meta = JsonText::object({{"version", 2},
                                      {"count", order_.size()},
                                      {"means", means()},
                                      {"scales", coded("scales", log_size, false)},
                                      {"quats", turns()},
                                      {"sh0", coded("sh0", first_term, true)}});
    if (set_.degree != 0) {
      meta.add("shN", harmonics());
    }
    if (set_.antialiased) {
      meta.add("model", "antialiased");
    }
    std::vector<Result<Bytes>> packed(pictures_.size());
    workers_.for_each(packed.size(),
                      [&](size_t at) { packed[at] = encode_lossless_webp(pictures_[at].second); });
    io::FileSet files;
    append(files[std::string(sog_record)], bytes_of(meta.text()));
    for (size_t at = 0; at < packed.size(); ++at) {
      files[pictures_[at].first] = DIORAMA_TRY(std::move(packed[at]));
    }
    return io::encode_zip(files);
  }

 private:
  std::vector<vec3> each(const auto& value_of) const {
    return {std::from_range, set_.splats | std::views::transform(value_of)};
  }

  /// Returns its name.
  JsonText add_picture(const std::string& name, size_t texels, uint32_t width,
                       const auto& texel_at) {
    const auto height = static_cast<uint32_t>(divide_up<size_t>(texels, width));
    Picture picture{width, height, Bytes(size_t{4} * width * height)};
    for_each_of_many(workers_, texels, [&](size_t at) {
      const glm::u8vec4 texel = texel_at(at);
      std::memcpy(&picture.pixels[4 * at], &texel, sizeof texel);
    });
    return pictures_.emplace_back(name + ".webp", std::move(picture)).first;
  }

  /// A picture with a texel for each splat, which is asked for by its index in the set.
  JsonText add_plane(const std::string& name, const auto& texel_of) {
    const auto width = static_cast<uint32_t>(4 * std::ceil(std::sqrt(order_.size()) / 4));
    return add_picture(name, order_.size(), width, [&](size_t at) { return texel_of(order_[at]); });
  }

  JsonText means() {
    const std::vector bent = each([](const Splat& splat) {
      return glm::sign(splat.centre) * glm::log(glm::abs(splat.centre) + 1.0F);
    });
    const Bounds box = Bounds::of(bent);
    const auto byte_from = [&](uint32_t shift) {
      return [&, shift](size_t index) {
        const glm::uvec3 steps((bent[index] - box.min) / glm::max(box.size(), 1e-20F) * 65535.0F +
                               0.5F);
        return glm::u8vec4(steps >> shift & 255U, 255);
      };
    };
    return JsonText::object({{"mins", box.min},
                             {"maxs", box.max},
                             {"files", JsonText::list({add_plane("means_l", byte_from(0)),
                                                       add_plane("means_u", byte_from(8))})}});
  }

  JsonText coded(const std::string& name, vec3 (*value_of)(const Splat&), bool with_opacity) {
    const std::vector<vec3> values = each(value_of);
    const Codebook book = Codebook::of(values);
    const JsonText file = add_plane(name, [&](size_t index) {
      return book.texel(values[index],
                        with_opacity ? std::lround(255 * set_.splats[index].opacity) : 255);
    });
    return JsonText::object({{"codebook", book.json()}, {"files", JsonText::list({file})}});
  }

  JsonText turns() {
    const JsonText file = add_plane("quats", [&](size_t index) {
      const quat turn = set_.splats[index].rotation;
      std::array parts{turn.w, turn.x, turn.y, turn.z};
      auto* const largest =
          std::ranges::max_element(parts, {}, [](float part) { return std::abs(part); });
      const float scale = std::copysign(std::numbers::sqrt2_v<float>, *largest);
      std::rotate(largest, largest + 1, parts.end());
      const vec3 bytes = (vec3(parts[0], parts[1], parts[2]) * scale + 1.0F) * 127.5F + 0.5F;
      return glm::u8vec4(glm::clamp(bytes, 0.0F, 255.0F), 252 + (largest - parts.begin()));
    });
    return JsonText::object({{"files", JsonText::list({file})}});
  }

  JsonText harmonics() {
    std::vector<vec3> palette;
    const std::vector<uint16_t> labels = fill_palette(set_, palette);
    const Codebook book = Codebook::of(palette);
    const JsonText files =
        JsonText::list({add_picture("shN_centroids", palette.size(), entries_across * set_.terms(),
                                    [&](size_t at) { return book.texel(palette[at]); }),
                        add_plane("shN_labels", [&](size_t index) {
                          return glm::u8vec4(labels[index] & 255, labels[index] >> 8, 0, 255);
                        })});
    return JsonText::object({{"count", palette.size() / set_.terms()},
                             {"bands", set_.degree},
                             {"codebook", book.json()},
                             {"files", files}});
  }

  const SplatSet& set_;
  Workers& workers_;
  std::vector<uint32_t> order_;
  std::vector<std::pair<std::string, Picture>> pictures_;
};

}  // namespace

Result<Bytes> encode_sog(const SplatSet& set, Workers& workers) {
  return SogWriter(set, workers).write();
}

}  // namespace diorama::assets
