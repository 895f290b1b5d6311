#pragma once

#include "game/play/interface.h"
#include "game/play/user_data.h"

namespace diorama::engine {

/// The pages of the menu that every game has. It shows them through an interface.
class Menu {
 public:
  /// What the player has asked for that the game has to do.
  struct Wish {
    enum class Kind : uint8_t { none, save, load, quit };

    Kind kind = Kind::none;
    std::string slot;
  };

  Menu(Interface& interface, UserData& data) : interface_(interface), data_(data) {}

  /// An empty id opens the menu, goes back a page or closes it.
  Wish press(const std::string& button);
  /// Shows the first page again, with a line under its buttons.
  void report(std::string line);
  void close() { show(Page::none); }
  /// Gives the interface the settings that the player chose before.
  void recall_settings();

  std::string title;
  bool can_save = true;

 private:
  enum class Page : uint8_t { none, main, save, load, settings };

  void show(Page page, std::string line = "");
  [[nodiscard]] std::vector<hud::Element> buttons_of(Page page) const;
  void change(const std::string& setting);

  Interface& interface_;
  UserData& data_;
  Page page_ = Page::none;
};

}  // namespace diorama::engine
