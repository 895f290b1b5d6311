#include <algorithm>
#include <filesystem>
#include <ranges>

#include "io/files.h"
#include "support/process.h"
#include "support/test.h"

namespace diorama::test {
namespace {

namespace fs = std::filesystem;

std::string text_in(const fs::path& path) {
  return std::string(text_of(must(io::read_file(path.string()))));
}

std::vector<std::string> pages() {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(DIORAMA_SOURCES "/docs")) {
    if (entry.path().extension() == ".md") {
      names.push_back(entry.path().stem().string());
    }
  }
  std::ranges::sort(names);
  return names;
}

/// The text between each `open` and the next `close`.
std::vector<std::string> between(const std::string& page, const std::string& open,
                                 const std::string& close) {
  std::vector<std::string> found;
  for (size_t at = page.find(open); at != std::string::npos; at = page.find(open, at + 1)) {
    found.push_back(
        page.substr(at + open.size(), page.find(close, at + open.size()) - at - open.size()));
  }
  return found;
}

/// `console` blocks are for what needs a window, a user's own files or a build of its own.
std::string commands_of(const std::string& name) {
  return between(text_in(DIORAMA_SOURCES "/docs/" + name + ".md"), "```sh\n", "```") |
         std::views::join | std::ranges::to<std::string>();
}

std::vector<std::string> pages_with_commands() {
  std::vector<std::string> names = pages();
  std::erase_if(names, [](const std::string& name) { return commands_of(name).empty(); });
  return names;
}

std::string without_spaces(std::string code) {
  std::erase_if(code, [](char letter) { return letter == ' ' || letter == '\n'; });
  return code;
}

struct Manual : testing::TestWithParam<std::string> {
  fs::path path = DIORAMA_SOURCES "/docs/" + GetParam() + ".md";
  std::string page = text_in(path);
};

struct ManualCommands : Manual {};

TEST_P(ManualCommands, WorkInTheOrderGiven) {
  const Folder folder;
  fs::create_directory_symlink(DIORAMA_SOURCES "/examples", folder / "examples");
  const Outcome outcome =
      run_shell(text("cd {} && unset DISPLAY && PATH=$(dirname {}):$PATH bash -eo pipefail {}",
                     folder.path(), program(), folder.write("page.sh", commands_of(GetParam()))));
  EXPECT_EQ(outcome.status, 0) << outcome.messages;
  for (const char* fault : {R"("ok": false)", "code:failed"}) {
    EXPECT_FALSE(outcome.output.contains(fault)) << outcome.output;
  }
}

TEST_P(Manual, CodeIsThatOfTheExamplesAndLinksLeadSomewhere) {
  std::string examples;
  for (const auto& entry : fs::recursive_directory_iterator(DIORAMA_SOURCES "/examples")) {
    examples += entry.is_regular_file() ? without_spaces(text_in(entry.path())) : "";
  }
  for (const std::string language : {"c", "cpp", "js", "python", "cmake"}) {
    for (const std::string& code : between(page, "```" + language + "\n", "```")) {
      EXPECT_TRUE(examples.contains(without_spaces(code))) << code;
    }
  }
  for (const std::string& link : between(page, "](", ")")) {
    EXPECT_TRUE(link.starts_with('#') ||
                fs::exists(path.parent_path() / link.substr(0, link.find('#'))))
        << link;
  }
  EXPECT_TRUE(holds(text_in(DIORAMA_SOURCES "/README.md"), "docs/" + GetParam() + ".md"));
}

std::string name_of(const testing::TestParamInfo<std::string>& run) {
  std::string name = run.param;
  std::erase(name, '-');
  return name;
}

INSTANTIATE_TEST_SUITE_P(Page, Manual, testing::ValuesIn(pages()), name_of);
INSTANTIATE_TEST_SUITE_P(Page, ManualCommands, testing::ValuesIn(pages_with_commands()), name_of);

}  // namespace

}  // namespace diorama::test
