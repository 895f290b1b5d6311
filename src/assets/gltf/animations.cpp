#include <algorithm>

#include "assets/gltf/reader.h"

namespace diorama::assets::gltf {
namespace {

std::optional<Channel> read_channel(const Reader& reader, const Json& json,
                                    std::span<const Json> samplers,
                                    std::span<const uint32_t> node_places) {
  const Json target = json.required("target");
  const auto node = target["node"].index(node_places.size());
  const auto index = json.required("sampler").index(samplers.size());
  if (!node || !index || target["path"].view() == "weights") {
    return std::nullopt;
  }
  using enum Channel::Property;
  using enum Channel::Curve;
  const Json& sampler = samplers[*index];
  Channel channel{
      .node = node_places[*node],
      .property = target.required("path").choice<Channel::Property>(
          {{"translation", translation}, {"rotation", rotation}, {"scale", scale}}, translation),
      .curve = sampler["interpolation"].choice<Channel::Curve>(
          {{"STEP", step}, {"LINEAR", linear}, {"CUBICSPLINE", cubic}}, linear),
      .times = reader.floats(sampler.required("input"), 1).values};
  const Elements<float> values =
      reader.floats(sampler.required("output"), channel.property == rotation ? 4 : 3);
  if (channel.times.empty() || !std::ranges::is_sorted(channel.times) ||
      values.count() < channel.times.size() * (channel.curve == cubic ? 3 : 1)) {
    sampler.warn("needs times that rise and a value for each, so it is left out");
    return std::nullopt;
  }
  for (size_t key = 0; key < values.count(); ++key) {
    channel.values.push_back(values.at(key));
  }
  return channel;
}

}  // namespace

void read_animations(const Reader& reader, std::span<const uint32_t> node_places, Model& model) {
  for (const Json& json : reader.root["animations"].items()) {
    Animation& animation = model.animations.emplace_back(Animation{.name = json["name"].string()});
    const std::vector<Json> samplers = json["samplers"].items();
    for (const Json& entry : json["channels"].items()) {
      if (auto channel = read_channel(reader, entry, samplers, node_places)) {
        animation.seconds = std::max(animation.seconds, channel->times.back());
        animation.channels.push_back(*std::move(channel));
      }
    }
  }
}

}  // namespace diorama::assets::gltf
