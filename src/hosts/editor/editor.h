#pragma once

#include <set>

#include "hosts/editor/handles.h"
#include "hosts/stage.h"
#include "view/outlines.h"

namespace diorama::hosts {

/// What an `EditorWindow` holds.
class Editor {
 public:
  /// What the next click in the world does.
  enum class Tool : uint8_t { select, box, spawn, measure };

  /// It holds up all else until it is answered.
  struct Question {
    struct Choice {
      std::string label;
      std::function<void()> act;
    };

    std::string text;
    std::vector<Choice> choices;
    /// With this, the answer is typed.
    std::function<void(const std::string& typed)> take;
    std::string typed;
  };

  static Result<std::unique_ptr<Editor>> open(Engine& engine, const std::string& address,
                                              const WindowOptions& options);
  Editor(Window window, WorldEditor editor, World shown);

  Result<bool> frame();
  [[nodiscard]] Lens lens() const;
  /// Those of the box, or of the thing that is selected.
  [[nodiscard]] std::vector<Handle> handles() const;

  WorldEditor edits;
  World world;            ///< As it is shown. No time passes in it.
  Description described;  ///< With all edits. `world` is loaded again only for some.
  Flight flight;
  Tool tool = Tool::select;
  std::string selected;        ///< The id of a thing.
  std::optional<Block> block;  ///< That thing's, or else the box of a cut.
  std::vector<vec3> preview;   ///< What that cut would take.
  std::optional<Question> question;
  std::optional<World> played;
  std::string status;

 private:
  /// Something that a button does, and perhaps a key.
  struct Command {
    std::string label;
    std::string key;
    std::function<void()> act;
  };
  struct Drag {
    Handle handle;
    Block before;
    vec2 from;
    bool has_moved = false;
  };

  // editor.cpp

  void take_input(const window::Input& input, float seconds);
  void press_key(const std::string& name);
  void type(std::string_view typed);
  [[nodiscard]] bool is_held(std::string_view key) const;
  [[nodiscard]] const Thing* thing() const;
  void select(const std::string& id);
  /// Does slow work once a frame has said so. A failure is shown.
  void work_on(const std::string& doing, std::function<Result<>()> work);
  void edit(const std::string& doing, std::function<Result<EditReport>()> work);
  /// Shows the world as the edits have left it.
  Result<> refresh();
  Result<> update_preview();

  // commands.cpp

  [[nodiscard]] std::vector<Command> general_commands();
  /// For what is selected.
  [[nodiscard]] std::vector<Command> own_commands();
  [[nodiscard]] std::vector<Command> box_commands();
  void ask(std::string text, std::function<void(const std::string&)> take);
  void ask_number(std::string text, std::function<Result<EditReport>(float)> work);
  void step_history(bool back);
  void save(bool then_close, bool overwrite = false);
  void close();
  Result<> play(bool from_spawn);
  Result<> suggest();
  Result<> check();

  // pointing.cpp

  void press_pointer();
  void drag_pointer();
  void release_pointer();
  void click(const std::optional<Sighting>& seen);
  void measure(vec3 point);
  void add_file(const std::string& file);

  // showing.cpp

  [[nodiscard]] std::vector<view::Mark> marks() const;
  [[nodiscard]] std::vector<hud::Element> spots() const;
  [[nodiscard]] std::vector<hud::Element> panels();
  Result<> show();

  Window window_;
  Stage& stage_ = Playtest::stage_of(window_);
  std::set<window::Control> held_;
  vec2 pointer_{0};
  std::optional<Drag> drag_;
  std::optional<vec3> measured_from_;
  std::vector<ScanObject> suggestions_;
  std::vector<Finding> findings_;
  std::optional<std::pair<Block, bool>> previewed_;
  std::vector<std::function<Result<>()>> work_;
  bool everything_ = false;  ///< See `CutOptions::everything`.
  bool has_failed_ = false;  ///< The status is an error.
  bool closed_ = false;
};

}  // namespace diorama::hosts
