#include "protocol/table.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <ranges>
#include <set>

#include "io/files.h"
#include "io/json/json.h"
#include "support/inputs/level.h"
#include "support/process.h"
#include "support/test.h"

namespace diorama::test {
namespace {

using protocol::Member;
using protocol::Row;

struct RequestTable : testing::Test {
  static auto rows() {
    return protocol::request_table() | std::views::transform(&protocol::Section::rows) |
           std::views::join;
  }

  /// A value that passes the checks of its type.
  [[nodiscard]] std::string value_for(const protocol::Type& type) const {
    if (type.title == protocol::type::file.title) {
      return text("\"{}\"", folder / "key");
    }
    if (!type.words.empty()) {
      return text("\"{}\"", type.words.front());
    }
    for (const auto& [part, value] : {std::pair{"\"z\"]", "[0, 1, 0]"},
                                      {"string", "\"key\""},
                                      {"array", "[[0, 1, 0]]"},
                                      {"boolean", "true"}}) {
      if (type.schema.contains(part)) {
        return value;
      }
    }
    return "1";
  }

  /// Makes a request with its required members, of which `name` is replaced by `entry`.
  std::string ask(const Row& row, std::string_view name, const std::string& entry) {
    std::string line = text(R"({{"do": "{}")", row.name);
    for (const Member& member : row.members) {
      if (member.presence == protocol::required && member.name != name) {
        line += text(", \"{}\": {}", member.name, value_for(member.type));
      }
    }
    return answer_request(game, text("{}{}{}}}", line, entry.empty() ? "" : ", ", entry));
  }

  io::Json parse(const std::string& json) {
    documents.push_back(must(io::JsonDocument::parse(bytes_of(json), "", problems)));
    return documents.back().root();
  }

  /// Expects each member that must be there, and none that is not declared.
  static void expect_members(const io::Json& json, const std::vector<Member>& members) {
    for (const auto& [name, value] : json.members()) {
      EXPECT_TRUE(name == "ok" || name == "events" || name == "kind" ||
                  std::ranges::contains(members, name, &Member::name))
          << name << " in " << json.raw();
    }
    for (const Member& member : members) {
      EXPECT_TRUE(member.presence == protocol::optional ||
                  json.raw().contains(text("\"{}\":", member.name)))
          << member.name << " in " << json.raw();
    }
  }

  Folder folder;
  Problems problems;
  std::vector<io::JsonDocument> documents;
  Engine engine = headless_engine();
  Game game = start_game(engine, DIORAMA_SOURCES "/examples/vault");
};

TEST_F(RequestTable, RefusesAnUnknownMemberOfEveryRequest) {
  const uint64_t before = must(game.world()->hash());
  for (const Row& row : rows()) {
    EXPECT_TRUE(holds(ask(row, "", R"("colour": 1)"), "colour: is not a member")) << row.name;
  }
  EXPECT_EQ(must(game.world()->hash()), before);
}

TEST_F(RequestTable, RefusesEachMemberThatIsMissingOrOfTheWrongKind) {
  const uint64_t before = must(game.world()->hash());
  for (const Row& row : rows()) {
    for (const Member& member : row.members) {
      if (member.presence == protocol::required) {
        EXPECT_TRUE(holds(ask(row, member.name, ""), text("{}: is missing", member.name)));
      }
      if (member.type.schema != protocol::type::any.schema &&
          row.callers != protocol::Callers::scripts) {
        const char* wrong = member.type.schema.contains("boolean") ? "7" : "true";
        EXPECT_TRUE(holds(ask(row, member.name, text("\"{}\": {}", member.name, wrong)),
                          text("\"{}: needs", member.name)))
            << row.name;
      }
    }
  }
  EXPECT_EQ(must(game.world()->hash()), before);
}

TEST_F(RequestTable, SuggestsTheNearestSpelling) {
  for (const auto& [request, part] :
       {std::pair{R"({"do": "move", "thing": "key", "piont": [0, 0, 0]})", R"(is \"point\")"},
        {R"({"do": "move", "thing": "key", "point": [0, 0, 0], "YAW": 9})", R"(is \"yaw\")"},
        {R"({"do": "hash", "height": 2})", "which has none"},
        {R"({"do": "set_velocity"})", R"(is \"setVelocity\")"},
        {R"({"do": "pkg.lst"})", R"(is \"pkg.list\")"},
        {R"({"do": "claim", "name": "Bell"})", "only for scripts"}}) {
    EXPECT_TRUE(holds(answer_request(game, request), part));
  }
  EXPECT_TRUE(holds(answer_request(*game.world(), R"({"do": "levels"})"), "needs a game"));
}

TEST_F(RequestTable, DeclaresTheMembersOfAnswers) {
  int answered = 0;
  for (const Row& row : rows()) {
    const io::Json answer = row.answer.empty() ? io::Json() : parse(ask(row, "", ""));
    if (answer && answer["ok"].boolean()) {
      expect_members(answer, row.answer);
      ++answered;
    }
  }
  EXPECT_GE(answered, 15);
}

TEST_F(RequestTable, DeclaresTheMembersOfEvents) {
  std::set<std::string> kinds;
  const auto table = protocol::event_table();
  for (const char* request :
       {R"({"do": "goTo", "thing": "key"})", R"({"do": "step", "seconds": 10})",
        R"({"do": "use", "thing": "key"})", R"({"do": "emit", "name": "a"})",
        R"({"do": "log", "text": "a"})", R"({"do": "travel", "level": "cellar"})"}) {
    for (const io::Json& event : parse(answer_request(game, request))["events"].items()) {
      const auto row = std::ranges::find(table, event["kind"].view(), &protocol::EventRow::name);
      ASSERT_NE(row, table.end()) << event.raw();
      expect_members(event, row->members);
      kinds.emplace(row->name);
    }
  }
  for (const char* kind : {"arrived", "pickedUp", "say", "log", "custom", "level:loaded"}) {
    EXPECT_TRUE(kinds.contains(kind)) << kind;
  }
}

TEST_F(RequestTable, IsPrintedAsJsonSchemaAndAsAList) {
  const io::Json printed = parse(run_program("requests --json").output);
  std::map<std::string, io::Json> requests;
  for (const io::Json& request : printed["requests"].items()) {
    EXPECT_TRUE(request["help"].view().ends_with('.')) << request.raw();
    EXPECT_TRUE(requests.emplace(request["name"].string(), request).second) << request.raw();
  }
  EXPECT_EQ(std::ssize(requests), std::ranges::distance(rows()));
  EXPECT_EQ(printed["events"].items().size(), protocol::event_table().size());
  const io::Json eyes = requests.at("eyes")["members"];
  EXPECT_EQ(eyes["required"].raw(), R"(["points"])");
  EXPECT_EQ(eyes["properties"]["points"]["items"]["title"].view(), "Vector");
  EXPECT_EQ(eyes["properties"]["within"]["default"].number(), 60);
  EXPECT_FALSE(eyes["additionalProperties"].boolean(true));
  EXPECT_EQ(requests.at("hash")["answer"]["properties"]["hash"]["type"].view(), "string");
  EXPECT_TRUE(holds(run_program("requests").output, "look(facing, pitch?, who?)\n      Turns a"));
}

TEST(GeneratedFiles, AreCurrent) {
  const Outcome outcome =
      run_shell(text("python3 '{}/scripts/generate.py' --check {}", DIORAMA_SOURCES, program()));
  EXPECT_EQ(outcome.status, 0) << outcome.messages;
}

TEST(ThePageOnExtending, QuotesTheSources) {
  const auto without_indents = [](const std::filesystem::path& file) {
    std::string code(text_of(must(io::read_file(file.string()))));
    std::erase(code, ' ');
    return code;
  };
  std::string sources = without_indents(DIORAMA_SOURCES "/src/formats/formats.cpp");
  for (const auto& entry : std::filesystem::directory_iterator(DIORAMA_SOURCES "/src/protocol")) {
    sources += without_indents(entry.path());
  }
  const std::string page = without_indents(DIORAMA_SOURCES "/docs/extending.md");
  int quoted = 0;
  for (const auto piece : std::views::split(page, std::string_view("```"))) {
    if (const std::string_view block(piece); block.starts_with("c++\n")) {
      EXPECT_TRUE(sources.contains(block.substr(4))) << block;
      ++quoted;
    }
  }
  EXPECT_GT(quoted, 0);
}

}  // namespace
}  // namespace diorama::test
