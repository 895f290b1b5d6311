#pragma once

#include <cstddef>
#include <memory>

namespace diorama::physics {

/// Memory kept back for the calls that work on a space. Jolt holds locks in them and has other
/// threads at work on their stacks, so they cannot be left half way when the system has none.
class Reserve {
 public:
  struct Fund;

  /// While one lives, what the system refuses Jolt on this thread comes from the reserve.
  class Loan {
   public:
    explicit Loan(const Reserve& reserve);
    ~Loan();
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;

   private:
    Fund* outer_;
  };

  explicit Reserve(size_t bytes);
  ~Reserve();
  Reserve(const Reserve&) = delete;
  Reserve& operator=(const Reserve&) = delete;

  /// Replaces a reserve that has been drawn on, and so throws `std::bad_alloc` before the call
  /// that it is for, rather than in it.
  [[nodiscard]] Loan open();

 private:
  void retire();

  size_t bytes_;
  std::unique_ptr<Fund> fund_;
};

}  // namespace diorama::physics
