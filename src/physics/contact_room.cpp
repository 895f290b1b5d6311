// Room for contacts. Jolt drops those that do not fit, and bodies then fall through each other.

#include "physics/space_jolt.h"

#include <algorithm>
#include <bit>

namespace diorama::physics {
namespace {

constexpr size_t fewest_contacts = 8192;
/// What Jolt takes from the scratch memory for each contact that there is room for.
constexpr size_t scratch_a_contact = 1024;

// Jolt sizes its contact manager once, and room for the worst case would cost every world 700 MB
// of address space. An explicit instantiation may name a private member, which is the way in.
using ManagerOf = JPH::ContactConstraintManager JPH::PhysicsSystem::*;
ManagerOf contact_manager();
template <ManagerOf Member>
struct Exposed {
  friend ManagerOf contact_manager() { return Member; }
};
template struct Exposed<&JPH::PhysicsSystem::mContactManager>;

}  // namespace

void Space::Jolt::fit_contacts() {
  // Each body may touch half of the others, as in a stack of crossed battens, and much ground.
  constexpr size_t with_ground = 64;
  const size_t wanted = std::clamp<size_t>(dynamic_bodies * (dynamic_bodies / 2 + with_ground),
                                           fewest_contacts, most_contacts);
  if (wanted > contact_room) {
    const auto save = [&](JPH::StateRecorder& to) {
      system.SaveState(to, JPH::EStateRecorderState::Contacts);
    };
    make_room(std::bit_ceil(wanted), contact_room != 0 ? record(save) : Bytes());
  }
}

void Space::Jolt::make_room(uint32_t contacts, ByteView kept) {
  // Memory that no contact reaches is never touched.
  scratch = std::make_unique<JPH::TempAllocatorImplWithMallocFallback>(
      (size_t{1} << 20) + scratch_a_contact * contacts);
  contact_room = 0;
  JPH::ContactConstraintManager& manager = system.*contact_manager();
  std::destroy_at(&manager);
  std::construct_at(&manager, system.GetPhysicsSettings());
  manager.Init(2 * contacts, contacts);
  manager.SetContactListener(this);
  contact_room = contacts;
  if (!kept.empty()) {
    replay(kept, [&](JPH::StateRecorder& from) {
      if (!system.RestoreState(from)) {
        throw std::logic_error("Jolt's contacts do not fit in more room than they had");
      }
    });
  }
}

}  // namespace diorama::physics
