#pragma once

#include <diorama/picture.h>

#include <array>

#include "io/json/json.h"

namespace diorama::hud {

/// Lengths are in units, of which a window is this many high.
inline constexpr float units_high = 720;

/// By rows of three, from the top left.
enum class Anchor : uint8_t {
  top_left,
  top,
  top_right,
  left,
  centre,
  right,
  bottom_left,
  bottom,
  bottom_right
};

struct Element;

/// The elements that one holds. Copies share them, since a HUD is copied for every frame.
class Items {
 public:
  Items() = default;
  Items(std::initializer_list<Element> items);

  void push_back(Element item);
  [[nodiscard]] std::span<const Element> all() const;

 private:
  std::shared_ptr<std::vector<Element>> list_;
};

/// Something that is shown over the world. Its parts are laid out in the order of these members.
struct Element {
  std::string id;
  std::shared_ptr<const Picture> image;
  std::string text;
  std::optional<float> bar;  ///< How full it is, from 0 to 1.
  std::string button;        ///< The label of a button, whose press is told under `id`.
  Items items;
  bool row = false;  ///< Its parts go side by side.

  float size = 24;  ///< Of its text.
  float width = 0;  ///< 0 is as much as it needs, as for `height`.
  float height = 0;
  std::optional<vec4> colour;
  std::optional<vec4> background;

  // Only for one that is no item.
  Anchor anchor = Anchor::top_left;
  vec2 offset{0};
  std::string thing;         ///< It is a label over this thing,
  std::optional<vec2> over;  ///< which is at these shares of the picture's width and height.
  bool is_dot = false;       ///< It is only a spot of its colour, with its middle `over` there.
};

using ReadImage = std::function<Result<std::shared_ptr<const Picture>>(const std::string& name)>;

/// Faults go to the document's problems.
Element read_element(const io::Json& json, const std::string& id, const ReadImage& read_image);

/// Appends the ids of its buttons, in the order in which they are shown.
void list_buttons(const Element& element, std::vector<std::string>& ids);

}  // namespace diorama::hud
