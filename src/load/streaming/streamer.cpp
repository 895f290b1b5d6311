#include "load/streaming/streamer.h"

#include <algorithm>

namespace diorama::load {
namespace {

using namespace std::chrono_literals;

/// Pixels across at which a thing is drawn at all, and at which small textures would show.
constexpr float least_pixels = 4;
constexpr float full_pixels = small_texture_side;
/// Data is only freed when it is this many times farther away than where it is needed.
constexpr float well_beyond = 2;
constexpr float seconds_ahead = 1;

constexpr auto sounds_linger = 3s;
/// Few enough that a newly needed file does not queue behind many that no longer are.
constexpr size_t most_at_once = 8;

}  // namespace

Streamer::Streamer(const StreamingOptions& given, Store& store) : options(given), store_(store) {}

void Streamer::begin(std::span<const Vantage> viewpoints) {
  viewpoints_.assign(viewpoints.begin(), viewpoints.end());
  now_ = Clock::now();
  for (const Index asset : managed_) {
    needs_[asset].pixels = 0;
    needs_[asset].keep = false;
  }
}

Streamer::Need& Streamer::need_of(Index asset) {
  needs_.resize(store_.size());
  if (!std::exchange(needs_[asset].managed, true)) {
    managed_.push_back(asset);
  }
  return needs_[asset];
}

bool Streamer::want_drawn(Index asset, vec3 centre, float radius, bool keep) {
  Need& need = need_of(asset);
  need.keep |= keep || scenery.contains(asset);
  bool drawn = false;
  for (const Vantage& view : viewpoints_) {
    const auto pixels_from = [&](vec3 eye) {
      return 2 * radius * view.focal * options.detail /
             std::max(glm::distance(eye, centre) - radius, 0.01F);
    };
    const float now = pixels_from(view.eye);
    drawn |= now >= least_pixels;
    need.pixels =
        std::max({need.pixels, now, pixels_from(view.eye + view.velocity * seconds_ahead)});
  }
  if (need.pixels >= least_pixels) {
    need.last_wanted = now_;
  }
  return drawn || keep;
}

void Streamer::want_heard(Index asset, vec3 position, float reach) {
  Need& need = need_of(asset);
  need.sound = true;
  if (glm::distance(viewpoints_.front().eye, position) < reach) {
    need.pixels = least_pixels;
    need.last_wanted = now_;
  }
}

Detail Streamer::wanted(Index asset) const {
  const Need& need = needs_[asset];
  if (need.keep || need.pixels >= full_pixels) {
    return Detail::full;
  }
  return need.pixels >= least_pixels ? Detail::small : Detail::none;
}

bool Streamer::missing(Index asset) const {
  const Slot& slot = store_[asset];
  return wanted(asset) != Detail::none && !slot.error &&
         (slot.detail < wanted(asset) || slot.parked);
}

size_t Streamer::bytes_of(Index asset) const {
  const Slot& slot = store_[asset];
  const size_t copies = slot.parked || needs_[asset].sound ? 1 : 2;
  return slot.data ? slot.data->bytes * copies : 0;
}

void Streamer::settle() {
  std::vector<Index> absent;
  size_t coming = 0;
  for (const Index asset : managed_) {
    if (!store_[asset].settled()) {
      ++coming;
    } else if (missing(asset)) {
      absent.push_back(asset);
    } else if (needs_[asset].sound && now_ - needs_[asset].last_wanted > sounds_linger) {
      store_.unload(asset);
    }
  }
  std::ranges::stable_sort(absent, std::greater(),
                           [&](Index asset) { return needs_[asset].pixels; });
  for (size_t next = 0; next < absent.size() && coming + next < most_at_once; ++next) {
    store_.request(absent[next], wanted(absent[next]));
  }
  make_room();
}

void Streamer::make_room() {
  size_t held = status().bytes;
  if (held <= options.budget) {
    return;
  }
  std::vector<Index> spare;
  std::ranges::copy_if(managed_, std::back_inserter(spare), [&](Index asset) {
    return store_[asset].data && !needs_[asset].keep &&
           needs_[asset].pixels < full_pixels / well_beyond;
  });
  std::ranges::stable_sort(spare, {}, [&](Index asset) {
    return std::pair(needs_[asset].last_wanted, needs_[asset].pixels);
  });
  // First the GPU's copies go, then the rest, and last the full textures of what is still in view.
  for (const auto free : {&Store::park, &Store::unload, &Store::shrink}) {
    for (const Index asset : spare) {
      const bool unseen = needs_[asset].pixels < least_pixels / well_beyond;
      if (held > options.budget && unseen != (free == &Store::shrink)) {
        held -= bytes_of(asset);
        (store_.*free)(asset);
        held += store_[asset].settled() ? bytes_of(asset) : 0;
      }
    }
  }
}

std::vector<Index> Streamer::request_all(Detail least) {
  std::vector<Index> requested;
  for (const Index asset : managed_) {
    if (!needs_[asset].sound && wanted(asset) >= least) {
      store_.request(asset, wanted(asset));
      requested.push_back(asset);
    }
  }
  return requested;
}

Result<> Streamer::wait(Detail least, Deadline deadline) {
  for (const Index asset : request_all(least)) {
    DIORAMA_TRY(store_.need(asset, wanted(asset), deadline));
  }
  return {};
}

void Streamer::drop_all() {
  for (const Index asset : managed_) {
    if (!needs_[asset].keep) {
      store_.unload(asset);
    }
  }
}

bool Streamer::busy() const {
  return std::ranges::any_of(managed_, [&](Index asset) { return missing(asset); });
}

StreamingStatus Streamer::status() const {
  StreamingStatus status{.budget = options.budget,
                         .detail = options.detail,
                         .wait = options.wait,
                         .fade = options.fade};
  for (const Index asset : managed_) {
    const Slot& slot = store_[asset];
    status.bytes += bytes_of(asset);
    status.waiting += size_t{missing(asset)};
    if (!slot.data) {
      ++status.unloaded;
    } else {
      ++(slot.parked ? status.parked : status.loaded);
    }
  }
  return status;
}

float Streamer::opacity(Index asset) const {
  const std::chrono::duration<float> since = now_ - store_[asset].arrived;
  return options.fade > 0 ? std::clamp(since.count() / options.fade, 0.0F, 1.0F) : 1;
}

}  // namespace diorama::load
