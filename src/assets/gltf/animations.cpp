#include <algorithm>

#include "assets/gltf/reader.h"

namespace diorama::assets::gltf {
namespace {

/// Morph weights come as one channel for each target.
std::vector<Channel> read_channels(const Reader& reader, const Json& json,
                                   std::span<const Json> samplers,
                                   std::span<const uint32_t> node_places, const Model& model) {
  const Json target = json.required("target");
  const auto node = target["node"].index(node_places.size());
  const auto index = json.required("sampler").index(samplers.size());
  if (!node || !index || node_places[*node] >= model.nodes.size()) {
    return {};
  }
  using enum Channel::Property;
  using enum Channel::Curve;
  const Json& sampler = samplers[*index];
  Channel channel{.node = node_places[*node],
                  .property = target.required("path").choice({{"translation", translation},
                                                              {"rotation", rotation},
                                                              {"scale", scale},
                                                              {"weights", weight}},
                                                             translation),
                  .curve = sampler["interpolation"].choice(
                      {{"STEP", step}, {"LINEAR", linear}, {"CUBICSPLINE", cubic}}, linear),
                  .times = reader.floats(sampler.required("input"), 1).values};
  const bool weighs = channel.property == weight;
  const size_t count = weighs ? model.nodes[channel.node].transform.weights.size() : 1;
  const size_t width = channel.property == rotation ? 4 : 3;
  const Elements<float> values = reader.floats(sampler.required("output"), weighs ? 1 : width);
  const size_t keys = channel.times.size() * (channel.curve == cubic ? 3 : 1);
  if (keys == 0 || !std::ranges::is_sorted(channel.times) || values.count() < keys * count) {
    sampler.warn("needs times that rise and a value for each, so it is left out");
    return {};
  }
  std::vector channels(count, channel);
  for (uint32_t each = 0; each < count; ++each) {
    channels[each].target = each;
    for (size_t key = 0; key < keys; ++key) {
      channels[each].values.push_back(values.at(key * count + each));
    }
  }
  return channels;
}

}  // namespace

void read_animations(const Reader& reader, std::span<const uint32_t> node_places, Model& model) {
  for (const Json& json : reader.root["animations"].items()) {
    Animation& animation = model.animations.emplace_back(Animation{.name = json["name"].string()});
    const std::vector<Json> samplers = json["samplers"].items();
    for (const Json& entry : json["channels"].items()) {
      for (Channel& channel : read_channels(reader, entry, samplers, node_places, model)) {
        animation.seconds = std::max(animation.seconds, channel.times.back());
        animation.channels.push_back(std::move(channel));
      }
    }
  }
}

}  // namespace diorama::assets::gltf
