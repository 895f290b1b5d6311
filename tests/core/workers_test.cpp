#include "core/workers.h"

#include <gtest/gtest.h>

#include <atomic>
#include <latch>

namespace diorama::test {
namespace {

TEST(Workers, DoAFramesWorkWhileEveryWorkerIsBusyWithALoad) {
  Workers workers(2);
  std::latch frame_done(1);
  for (int load = 0; load < 8; ++load) {
    workers.submit([&] { frame_done.wait(); });
  }
  std::atomic<size_t> sum = 0;
  workers.for_each(100, [&](size_t index) { sum += index; });
  frame_done.count_down();
  workers.drain();
  EXPECT_EQ(sum, 4950U);
}

TEST(Workers, HandWhatIsThrownToTheCaller) {
  Workers workers(3);
  const auto body = [](size_t index) {
    if (index == 57) {
      throw std::bad_alloc();
    }
  };
  EXPECT_THROW(workers.for_each(100, body), std::bad_alloc);
}

}  // namespace
}  // namespace diorama::test
