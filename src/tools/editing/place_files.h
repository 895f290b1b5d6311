#pragma once

#include "make/cutting/surfaces.h"
#include "tools/editing/workspace.h"

namespace diorama::editing {

/// The place's splat files, the full one and then any lite one, and what is to become of them.
class PlaceFiles {
 public:
  static Result<PlaceFiles> of(Workspace& space);

  /// `meanwhile` runs on this thread while the files are compressed.
  Result<> write(EditReport& report, const std::function<Result<>()>& meanwhile);
  /// Drops each splat that `goes` picks.
  void drop_where(const std::function<bool(const make::cutting::Splat&)>& goes);

  Description world;
  std::vector<std::shared_ptr<const make::cutting::Points>> points;
  std::vector<make::cutting::Changes> changes;

 private:
  PlaceFiles(Workspace& space, Description description)
      : world(std::move(description)), space_(space) {}

  [[nodiscard]] size_t count_of(size_t copy) const {
    return points[copy]->size() - changes[copy].dropped.size() + changes[copy].added.size();
  }

  Workspace& space_;
  std::vector<Index> assets_;
};

/// Has `mend` change each of the place's collision meshes, which it gets in the world's frame.
Result<> mend_meshes(Workspace& space, const Description& world,
                     const std::function<std::optional<TriangleMesh>(const TriangleMesh&)>& mend);

/// Erases all that is outside a box.
Result<> crop(Workspace& space, PlaceFiles& files, const make::cutting::Region& region,
              EditReport& report);

}  // namespace diorama::editing
