#include "physics/job_system.h"

#include <Jolt/Physics/PhysicsSettings.h>

namespace diorama::physics {

JobSystem::JobSystem(Workers& workers, const Reserve& reserve)
    : JobSystemWithBarrier(1), workers_(workers), reserve_(reserve) {
  jobs_.Init(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsJobs);
}

JobSystem::JobHandle JobSystem::CreateJob(const char* name, JPH::ColorArg colour,
                                          const JobFunction& function, JPH::uint32 dependencies) {
  Job* job = &jobs_.Get(jobs_.ConstructObject(name, colour, this, function, dependencies));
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
