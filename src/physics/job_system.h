#pragma once

#include "physics/jolt.h"

#include <Jolt/Core/FixedSizeFreeList.h>
#include <Jolt/Core/JobSystemWithBarrier.h>

#include "core/workers.h"
#include "physics/reserve.h"

namespace diorama::physics {

/// Runs Jolt's jobs on the engine's own pool.
class JobSystem final : public JPH::JobSystemWithBarrier {
 public:
  JobSystem(Workers& workers, const Reserve& reserve);

  /// Call after each update, to take back the jobs that were done before any worker got to them.
  void finish() { workers_.finish(batch_); }

  int GetMaxConcurrency() const override { return static_cast<int>(workers_.threads()); }
  JobHandle CreateJob(const char* name, JPH::ColorArg colour, const JobFunction& function,
                      JPH::uint32 dependencies) override;

 protected:
  void QueueJob(Job* job) override;
  void QueueJobs(Job** jobs, JPH::uint count) override;
  void FreeJob(Job* job) override { jobs_.DestructObject(job); }

 private:
  Workers& workers_;
  const Reserve& reserve_;
  Workers::Batch batch_;
  JPH::FixedSizeFreeList<Job> jobs_;
};

}  // namespace diorama::physics
