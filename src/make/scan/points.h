#pragma once

#include "make/scan/job.h"

namespace diorama::make::scan {

/// The drawn form of a place.
struct Drawing {
  io::JsonText forms;
  std::shared_ptr<const assets::SplatCloud> preview;  ///< A light copy, in the frame of the files.
};

/// Packs a scan's points, or its model, into the package's files, and frees them.
class Packer {
 public:
  /// `bake` is put into the points or the model.
  Packer(Job& job, const Placement& bake);

  /// The slow part. It touches nothing of the job but its workers, so other work can go on.
  void compress();
  Result<Drawing> finish();

 private:
  Job& job_;
  Placement bake_;
  Bytes plain_;  ///< An SPZ that is yet to be compressed.
  Bytes spz_;
  assets::SplatSet lite_;
};

}  // namespace diorama::make::scan
