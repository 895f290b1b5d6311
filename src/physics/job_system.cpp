#include "physics/job_system.h"

#include <Jolt/Physics/PhysicsSettings.h>

namespace diorama::physics {

JobSystem::JobSystem(Workers& workers, const Reserve& reserve)
    : JobSystemWithBarrier(1), workers_(workers), reserve_(reserve) {
  jobs_.Init(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsJobs);
}

JobSystem::JobHandle JobSystem::CreateJob(const char* name, JPH::ColorArg colour,
                                          const JobFunction& function, JPH::uint32 dependencies) {
  // A step has a few jobs for each of 32 threads at most, so the list cannot fill.
  const JPH::uint32 index = jobs_.ConstructObject(name, colour, this, function, dependencies);
  if (index == decltype(jobs_)::cInvalidObjectIndex) {
    std::terminate();
  }
  Job* job = &jobs_.Get(index);
  JobHandle handle(job);
  if (dependencies == 0) {
    QueueJob(job);
  }
  return handle;
}

void JobSystem::QueueJob(Job* job) {
  // The barrier runs on the calling thread whatever nobody else has started.
  if (workers_.threads() > 1) {
    job->AddRef();
    const Workers::Offer run = [](void* offered) {
      auto* own = static_cast<Job*>(offered);
      const Reserve::Loan loan(static_cast<JobSystem*>(own->GetJobSystem())->reserve_);
      own->Execute();
      own->Release();
    };
    workers_.offer(batch_, run, job);
  }
}

void JobSystem::QueueJobs(Job** jobs, JPH::uint count) {
  for (Job* job : std::span(jobs, count)) {
    QueueJob(job);
  }
}

}  // namespace diorama::physics
