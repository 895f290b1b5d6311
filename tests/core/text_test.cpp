#include "core/text.h"

#include "support/test.h"

namespace diorama::test {
namespace {

TEST(Slugs, AreTheSameHoweverAnAccentIsStored) {
  EXPECT_EQ(slug_of("Cr\u00e8me Br\u00fbl\u00e9e!"), "creme-brulee");
  EXPECT_EQ(slug_of("Cre\u0300me Bru\u0302le\u0301e!"), "creme-brulee");
}

}  // namespace
}  // namespace diorama::test
