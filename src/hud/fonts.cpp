#include "hud/fonts.h"

#include <fontconfig/fontconfig.h>

#include <mutex>

#include "io/own_files.h"

namespace diorama::hud {
namespace {

const FcChar8* for_fontconfig(const std::string& words) {
  return reinterpret_cast<const FcChar8*>(words.c_str());
}

/// Fontconfig's own settings are at a path of the machine that built it.
void find_fonts() {
  const std::string settings = R"(<fontconfig>
    <dir>/usr/share/fonts</dir> <dir>/usr/local/share/fonts</dir>
    <dir prefix="xdg">fonts</dir> <dir>~/.fonts</dir>
    <cachedir prefix="xdg">diorama/fonts</cachedir>
  </fontconfig>)";
  FcConfig* config = FcConfigCreate();
  FcConfigParseAndLoadFromMemory(config, for_fontconfig(settings), FcFalse);
  FcConfigAppFontAddFile(config, for_fontconfig(io::own_file("Ubuntu-M.ttf", DIORAMA_FONT)));
  FcConfigSetCurrent(config);
  FcConfigDestroy(config);
}

}  // namespace

Fonts::Fonts() {
  static std::once_flag found;
  std::call_once(found, find_fonts);
  map_.reset(pango_cairo_font_map_new(), g_object_unref);
  context_.reset(pango_font_map_create_context(map_.get()), g_object_unref);
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
  pango_cairo_context_set_font_options(context_.get(), options);
  cairo_font_options_destroy(options);
}

Text Fonts::set(const std::string& words, float size, float widest, int align) const {
  Text layout(pango_layout_new(context_.get()), g_object_unref);
  PangoFontDescription* font = pango_font_description_from_string("Ubuntu Medium");
  pango_font_description_set_absolute_size(font, std::max(1.0F, size) * PANGO_SCALE);
  pango_layout_set_font_description(layout.get(), font);
  pango_font_description_free(font);
  const std::unique_ptr<char, void (*)(void*)> valid(g_utf8_make_valid(words.c_str(), -1), g_free);
  pango_layout_set_text(layout.get(), valid.get(), -1);
  pango_layout_set_wrap(layout.get(), PANGO_WRAP_WORD_CHAR);
  pango_layout_set_width(layout.get(), static_cast<int>(std::max(widest, size) * PANGO_SCALE));
  pango_layout_set_alignment(layout.get(), static_cast<PangoAlignment>(align));
  pango_layout_set_line_spacing(layout.get(), 1.12F);
  return layout;
}

}  // namespace diorama::hud
