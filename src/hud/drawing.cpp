// Measures an element's parts, and paints them with Cairo.

#include <algorithm>

#include "hud/fonts.h"
#include "hud/sprites.h"

namespace diorama::hud {
namespace {

constexpr vec4 paper{1, 0.97F, 0.92F, 1};
constexpr vec4 ink{0.16F, 0.1F, 0.04F, 1};
constexpr vec4 accent{0.98F, 0.74F, 0.28F, 1};
constexpr vec4 panel_shade{0.09F, 0.07F, 0.06F, 0.74F};
constexpr vec4 faint{1, 1, 1, 0.14F};

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

/// One part of an element, with its place in the part that holds it.
struct Part {
  enum class Kind : uint8_t { group, image, text, bar, button };

  Kind kind = Kind::group;
  const Element* element = nullptr;
  Area area;
  Text text;
  std::vector<Part> parts;
};

vec2 size_of(const Text& words) {
  PangoRectangle box;
  pango_layout_get_pixel_extents(words.get(), nullptr, &box);
  return {box.width, box.height};
}

struct Measurer {
  [[nodiscard]] vec2 image_size(const Element& element, bool is_alone, float widest) const {
    const vec2 own(element.image->width, element.image->height);
    const vec2 given =
        is_alone ? vec2(element.width, element.height) : vec2(0, 1.25F * element.size);
    const vec2 fits = given / own;
    const float factor = fits.x > 0 && fits.y > 0 ? std::min(fits.x, fits.y) : fits.x + fits.y;
    return own * std::min((factor > 0 ? factor : 1) * scale, widest / own.x);
  }

  /// The parts that are the element's own, in order.
  [[nodiscard]] std::vector<Part> own_parts(const Element& element, float widest) const {
    using enum Part::Kind;
    const float em = element.size * scale;
    std::vector<Part> parts;
    if (element.image) {
      parts.push_back(
          {image, &element, {.size = image_size(element, element.text.empty(), widest)}});
      widest -= element.row ? parts[0].area.size.x + em / 2 : 0;
    }
    if (!element.text.empty()) {
      const Text words = fonts.set(element.text, em, widest, align);
      parts.push_back({text, &element, {.size = size_of(words)}, words});
    }
    if (element.bar) {
      parts.push_back({bar, &element, {.size = {std::min(8 * em, widest), em / 2}}});
    }
    if (!element.button.empty()) {
      const Text words = fonts.set(element.button, em, widest - 2 * em, 1);
      const vec2 size = size_of(words) + vec2(2 * em, 0.8F * em);
      parts.push_back({button,
                       &element,
                       {.size = {std::max(size.x, std::min(9 * em, widest)), size.y}},
                       words});
    }
    return parts;
  }

  /// Puts a group's parts in a row or a column, inside its padding.
  void arrange(Part& group, vec2 padding) const {
    const Element& element = *group.element;
    const int along = element.row ? 0 : 1;
    const int across = 1 - along;
    const float gap = element.size * scale * (element.row ? 0.5F : 0.4F);
    vec2 size(0);
    for (Part& part : group.parts) {
      part.area.corner[along] = size[along] + (&part == group.parts.data() ? 0 : gap);
      size[along] = part.area.corner[along] + part.area.size[along];
      size[across] = std::max(size[across], part.area.size[across]);
    }
    group.area.size = glm::max(size + 2.0F * padding, vec2(element.width, element.height) * scale);
    size[across] = group.area.size[across] - 2 * padding[across];
    for (Part& part : group.parts) {
      const bool stretches = part.kind == Part::Kind::bar || part.kind == Part::Kind::button;
      part.area.size.x = stretches && !element.row ? size.x : part.area.size.x;
      part.area.corner[across] =
          (size[across] - part.area.size[across]) * (element.row ? 1 : align) / 2;
      part.area.corner = glm::round(part.area.corner + padding);
    }
  }

  // NOLINTNEXTLINE(misc-no-recursion): items are only a few deep
  [[nodiscard]] Part measure(const Element& element, float widest, bool has_panel) const {
    const float roomy = element.items.all().size() > 2 && align == 1 ? 2 : 1;
    const vec2 padding = has_panel ? vec2(15, 9) * scale * roomy : vec2(0);
    const bool is_image = element.image && element.text.empty();
    widest = (element.width > 0 && !is_image ? std::min(widest, element.width * scale) : widest) -
             2 * padding.x;
    Part group{.element = &element, .parts = own_parts(element, std::max(widest, 1.0F))};
    for (const Element& item : element.items.all()) {
      Part part = measure(item, widest, item.background.has_value());
      widest -= element.row ? part.area.size.x + element.size * scale / 2 : 0;
      // A button or a bar that is all of its item is as wide as the column.
      const bool is_bare = part.parts.size() == 1 && part.area.size == part.parts[0].area.size;
      group.parts.push_back(is_bare ? std::move(part.parts[0]) : std::move(part));
    }
    arrange(group, padding);
    return group;
  }

  const Fonts& fonts;
  float scale;
  int align;
};

struct Brush {
  void use(vec4 colour) const {
    cairo_set_source_rgba(cairo, colour.r, colour.g, colour.b, colour.a);
  }

  void fill(const Area& area, float radius, vec4 colour) const {
    radius = std::min({radius, area.size.x / 2, area.size.y / 2});
    const vec2 low = area.corner + radius;
    const vec2 high = area.corner + area.size - radius;
    const std::array middles{high, vec2(low.x, high.y), low, vec2(high.x, low.y)};
    for (int quarter = 0; quarter < 4; ++quarter) {
      cairo_arc(cairo, middles[quarter].x, middles[quarter].y, radius, quarter * pi / 2,
                (quarter + 1) * pi / 2);
    }
    use(colour);
    cairo_fill(cairo);
  }

  void write(const Text& words, vec2 corner, vec4 colour) const {
    PangoRectangle box;
    pango_layout_get_pixel_extents(words.get(), nullptr, &box);
    cairo_move_to(cairo, std::round(corner.x) - box.x, std::round(corner.y) - box.y);
    if (outlines) {
      pango_cairo_layout_path(cairo, words.get());
      use({0, 0, 0, 0.7F * colour.a});
      cairo_set_line_width(cairo, 4 * scale);
      cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
      cairo_stroke(cairo);
      cairo_move_to(cairo, std::round(corner.x) - box.x, std::round(corner.y) - box.y);
    }
    use(colour);
    pango_cairo_show_layout(cairo, words.get());
    cairo_new_path(cairo);
  }

  void show(const Picture& picture, const Area& area) const {
    const auto width = static_cast<int>(picture.width);
    const auto height = static_cast<int>(picture.height);
    Bytes pixels(picture.pixels.size());
    for (size_t at = 0; at < pixels.size(); at += 4) {
      const uint8_t alpha = pixels[at + 3] = picture.pixels[at + 3];
      for (size_t channel = 0; channel < 3; ++channel) {
        pixels[at + channel] = picture.pixels[at + 2 - channel] * alpha / 255;
      }
    }
    const Surface image(cairo_image_surface_create_for_data(pixels.data(), CAIRO_FORMAT_ARGB32,
                                                            width, height, 4 * width),
                        cairo_surface_destroy);
    cairo_save(cairo);
    cairo_translate(cairo, area.corner.x, area.corner.y);
    cairo_scale(cairo, std::max(area.size.x, 1.0F) / width, std::max(area.size.y, 1.0F) / height);
    cairo_set_source_surface(cairo, image.get(), 0, 0);
    cairo_paint(cairo);
    cairo_restore(cairo);
  }

  // NOLINTNEXTLINE(misc-no-recursion): items are only a few deep
  void paint(const Part& part, vec2 origin) {
    using enum Part::Kind;
    const Element& element = *part.element;
    const Area area{origin + part.area.corner, part.area.size};
    if (part.kind == image) {
      show(*element.image, area);
    } else if (part.kind == text) {
      write(part.text, area.corner, element.colour.value_or(paper));
    } else if (part.kind == bar) {
      fill(area, area.size.y, outlines ? panel_shade : faint);
      fill({area.corner, area.size * vec2(element.bar.value_or(0), 1)}, area.size.y,
           element.colour.value_or(accent));
    } else if (part.kind == button) {
      const bool has_focus = element.id == focus;
      fill(area, 10 * scale, has_focus ? accent : vec4(0.3F, 0.26F, 0.23F, 0.9F));
      const bool outlined = std::exchange(outlines, false);
      write(part.text, area.corner + (area.size - size_of(part.text)) / 2.0F,
            has_focus ? ink : element.colour.value_or(paper));
      outlines = outlined;
      buttons.emplace_back(element.id, area);
    } else if (element.is_dot) {
      fill(area, area.size.x, {0, 0, 0, 0.6F});
      fill({area.corner + 1.6F * scale, area.size - 3.2F * scale}, area.size.x,
           element.colour.value_or(paper));
    } else if (element.background) {
      fill(area, 12 * scale, *element.background);
    }
    for (const Part& inner : part.parts) {
      paint(inner, area.corner);
    }
  }

  cairo_t* cairo;
  float scale;
  std::string_view focus;
  bool outlines;  ///< Text has no panel behind it.
  std::vector<std::pair<std::string, Area>> buttons;
};

/// Cairo's pixels are BGRA, with the colour multiplied by the alpha.
void unmultiply(Picture& picture) {
  for (size_t at = 0; at < picture.pixels.size(); at += 4) {
    uint8_t* pixel = &picture.pixels[at];
    std::swap(pixel[0], pixel[2]);
    for (int channel = 0; channel < 3 && pixel[3] != 0; ++channel) {
      pixel[channel] = std::min(255, pixel[channel] * 255 / pixel[3]);
    }
  }
}

}  // namespace

Sprite draw_sprite(const Fonts& fonts, const Element& element, float scale, vec2 room,
                   std::string_view focus) {
  Element whole = element;
  const bool is_image =
      element.is_dot || (element.image && element.text.empty() && element.items.all().empty());
  whole.background = element.background.value_or(is_image ? vec4(0) : panel_shade);
  const int align = element.over ? 1 : std::to_underlying(element.anchor) % 3;
  const auto measured = [&] {
    return Measurer{fonts, scale, align}.measure(whole, room.x, !is_image || element.background);
  };
  Part root = measured();
  // What is too large for the window is drawn smaller.
  for (int tries = 0; tries < 6 && glm::any(glm::greaterThan(root.area.size, room + 1.0F));
       ++tries) {
    scale *= std::clamp(0.98F * std::min(room.x / root.area.size.x, room.y / root.area.size.y),
                        0.6F, 0.95F);
    root = measured();
  }
  const glm::ivec2 size =
      glm::clamp(glm::ceil(root.area.size), vec2(1), glm::max(room + 2.0F, 1.0F));
  Picture picture{static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y),
                  Bytes(size_t{4} * size.x * size.y)};
  const Surface surface(cairo_image_surface_create_for_data(
                            picture.pixels.data(), CAIRO_FORMAT_ARGB32, size.x, size.y, 4 * size.x),
                        cairo_surface_destroy);
  const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> cairo(cairo_create(surface.get()),
                                                                 cairo_destroy);
  Brush brush{cairo.get(), scale, focus, whole.background.value_or(vec4(0)).a < 0.2F};
  brush.paint(root, vec2(0));
  cairo_surface_flush(surface.get());
  unmultiply(picture);
  return {std::make_shared<Picture>(std::move(picture)), {vec2(0), size}, std::move(brush.buttons)};
}

}  // namespace diorama::hud
