#include "core/text.h"

#include "support/test.h"

namespace diorama::test {
namespace {

TEST(Slugs, AreTheSameHoweverAnAccentIsStored) {
  EXPECT_EQ(slug_of("Cr\u00e8me Br\u00fbl\u00e9e!"), "creme-brulee");
  EXPECT_EQ(slug_of("Cre\u0300me Bru\u0302le\u0301e!"), "creme-brulee");
}

TEST(Slugs, SpellLatinLettersInAscii) {
  EXPECT_EQ(slug_of("Łódź Smørrebrød, Straße"), "lodz-smorrebrod-strasse");
}

TEST(Folding, JoinsCasesAndFormsOfAccentsInAnyScript) {
  EXPECT_EQ(folded("СТУЛ Cafe\u0301"), folded("стул CAF\u00c9"));
  EXPECT_NE(folded("caf\u00e9"), folded("cafe"));
  EXPECT_EQ(folded("NOT \xff"), "not \xff");
  EXPECT_EQ(folded(""), "");
}

}  // namespace
}  // namespace diorama::test
