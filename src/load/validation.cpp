#include "load/validation.h"

#include <algorithm>

#include "load/solids/bodies.h"
#include "load/solids/floor_check.h"

namespace diorama::load {
namespace {

void check_model(Fetcher& fetcher, const Thing& thing, Index asset, const AssetRef& data) {
  if (asset == thing.forms.mesh.full.asset || asset == thing.forms.mesh.lite.asset) {
    const std::string file = fetcher.source->name_of(fetcher.description->assets[asset].file);
    check_nodes(thing, std::get<assets::Model>(data->value), file, fetcher.problems);
  }
}

}  // namespace

void validate_files(const std::shared_ptr<Fetcher>& fetcher) {
  const Description& description = *fetcher->description;
  const auto note = [&](const auto& result) {
    if (!result) {
      fetcher->problems.add(result.error());
    }
    return result.has_value();
  };
  for (Index asset = 0; std::cmp_less(asset, description.assets.size()); ++asset) {
    const Result<AssetRef> data = fetcher->fetch(asset);
    for (const Thing& thing :
         note(data) ? std::span(description.things) : std::span<const Thing>()) {
      check_model(*fetcher, thing, asset, *data);
    }
  }
  BodyMaker maker(fetcher, true);
  for (const Thing& thing : description.things) {
    if (thing.loose && thing.whole == no_index) {
      note(guarded([&] { return maker.make(thing); }));
    }
  }
  if (auto pieces = guarded([&] { return read_ground(*fetcher); }); note(pieces)) {
    TaskQueue unused(fetcher->cache.workers);
    Ground ground(std::make_shared<SceneCache>(fetcher), unused);
    ground.set_pieces(*std::move(pieces));
    for (uint32_t piece = 0; piece < ground.pieces().size(); ++piece) {
      note(ground.need(piece));
    }
    check_floor(description, ground.pieces(), fetcher->problems);
  }
}

}  // namespace diorama::load
