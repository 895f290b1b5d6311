#include "window/hud.h"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <bit>

namespace diorama::window {
namespace {

constexpr float margin = 12;
constexpr ImU32 white = IM_COL32(255, 255, 255, 235);
constexpr ImU32 shade = IM_COL32(0, 0, 0, 150);

/// A box that fits what is put into it, with the point `pivot` of it at the same of the window.
void panel(const char* name, ImVec2 pivot, const auto& fill) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos(
      {margin + (size.x - 2 * margin) * pivot.x, margin + (size.y - 2 * margin) * pivot.y},
      ImGuiCond_Always, pivot);
  ImGui::SetNextWindowBgAlpha(0.6F);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                   ImGuiWindowFlags_AlwaysAutoResize);
  fill();
  ImGui::End();
}

void write(const std::string& line) {
  ImGui::TextUnformatted(line.c_str());
}

void write_centred(const std::string& line, vec2 at) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const ImVec2 extent = ImGui::CalcTextSize(line.c_str());
  const ImVec2 corner(std::round(at.x * size.x - extent.x / 2),
                      std::round(at.y * size.y - extent.y));
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddRectFilled({corner.x - 5, corner.y - 2},
                     {corner.x + extent.x + 5, corner.y + extent.y + 2}, shade, 4);
  list.AddText(corner, white, line.c_str());
}

void write_help(Keys keys) {
  using Row = std::pair<const char*, const char*>;
  const std::array<std::vector<Row>, 3> moving{{
      {{"W A S D", "walk"},
       {"Mouse", "look"},
       {"Shift", "run"},
       {"Space", "jump"},
       {"Click", "push, throw"},
       {"E", "use"},
       {"Q", "pick up, put down"},
       {"V", "first or third person"}},
      {{"W S", "throttle, reverse"}, {"A D", "steer"}, {"Space", "brake"}, {"E", "get off"}},
      {{"W A S D", "fly"}, {"Mouse", "look"}, {"Space Ctrl", "up, down"}, {"Shift", "faster"}},
  }};
  std::vector<Row> rows = moving[std::to_underlying(keys)];
  rows.insert(rows.end(), {{"R", "reset"},
                           {"B", "labels and boxes"},
                           {"C", "collision"},
                           {"N", "navmesh"},
                           {"L", "loading and streaming"},
                           {"P", "screenshot"},
                           {"H", "this help"},
                           {"Esc", "free the mouse, then quit"}});
  for (const auto& [key, meaning] : rows) {
    ImGui::TextColored({1, 0.8F, 0.45F, 1}, "%s", key);
    ImGui::SameLine(6.5F * ImGui::GetFontSize());
    write(meaning);
  }
}

void write_budget(double used, double budget, double unit, std::string_view units) {
  ImGui::ProgressBar(static_cast<float>(used / std::max(budget, 1.0)),
                     {16 * ImGui::GetFontSize(), 0},
                     text("{:.1f} of {:.1f} {}", used / unit, budget / unit, units).c_str());
}

void write_loading(const LoadStatus& status) {
  if (const std::optional<StreamingStatus>& streaming = status.streaming) {
    write(text("{} loaded, {} parked, {} unloaded, {} wanted", streaming->loaded, streaming->parked,
               streaming->unloaded, streaming->waiting));
    write_budget(streaming->bytes, streaming->budget, 1 << 20, "MiB");
  }
  if (!status.places.empty()) {
    write(text("{} of {} places in",
               std::ranges::count(status.places, PlaceState::in, &LayerStatus::state),
               status.places.size()));
    write_budget(status.points_in, status.places_budget, 1e6, "million points");
  }
  if (const std::optional<CollisionStatus>& ground = status.collision) {
    write(text("{} of {} pieces of ground in, {} coming", ground->in, ground->pieces,
               ground->waiting));
  }
  write(status.busy ? "Loading" : "Nothing is on its way");
}

}  // namespace

Hud::Hud(Screen& screen, Painter& painter)
    : screen_(screen), painter_(painter), context_(ImGui::CreateContext(), ImGui::DestroyContext) {
  ImGui::SetCurrentContext(context_.get());
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags = ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
  io.Fonts->AddFontDefaultVector();
  ImGuiStyle& style = ImGui::GetStyle();
  style.FontSizeBase = 16;
  style.WindowRounding = 6;
  style.WindowBorderSize = 0;
  style.Colors[ImGuiCol_FrameBg] = {1, 1, 1, 0.15F};
  style.Colors[ImGuiCol_PlotHistogram] = {0.85F, 0.55F, 0.2F, 1};
}

void Hud::begin() {
  ImGui::SetCurrentContext(context_.get());
  const vec2 size = screen_.pixels();
  ImGui::GetIO().DisplaySize = {size.x, size.y};
  ImGui::GetStyle().FontScaleDpi = screen_.scale();
  ImGui::NewFrame();
}

Result<> Hud::end() {
  ImGui::Render();
  return painter_.show(*ImGui::GetDrawData());
}

Result<> Hud::show_world(uint64_t frame, const Overlay& overlay) {
  begin();
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  uploaded_.reset();
  list.AddImage(ImTextureID{frame}, {0, 0}, size);
  for (const Label& label : overlay.labels) {
    write_centred(label.text, label.at);
  }
  if (overlay.keys == Keys::walking) {
    list.AddCircleFilled({size.x / 2, size.y / 2}, 3.5F, shade);
    list.AddCircleFilled({size.x / 2, size.y / 2}, 2, white);
  }
  if (!overlay.prompt.empty()) {
    write_centred(overlay.prompt, {0.5F, overlay.keys == Keys::walking ? 0.58F : 0.95F});
  }
  if (!overlay.notice.empty()) {
    write_centred(overlay.notice, {0.5F, 0.1F});
  }
  if (!overlay.inventory.empty()) {
    panel("inventory", {0, 0}, [&] { std::ranges::for_each(overlay.inventory, write); });
  }
  panel("timing", {1, 0}, [&] { write(overlay.timing); });
  panel("help", {0, 1}, [&] { overlay.help ? write_help(overlay.keys) : write("H: help"); });
  if (overlay.loading) {
    panel("loading", {1, 1}, [&, &status = *overlay.loading] { write_loading(status); });
  }
  return end();
}

Result<> Hud::show_loading(const std::shared_ptr<const Picture>& picture, const std::string& stage,
                           float progress) {
  begin();
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  if (picture) {
    if (std::exchange(uploaded_, picture).lock() != picture) {
      picture_ = painter_.take(*picture);
    }
    // The picture covers the window, and loses what sticks out.
    const vec2 fits(size.x / picture->width, size.y / picture->height);
    const vec2 cut = (1.0F - fits / std::max(fits.x, fits.y)) / 2.0F;
    ImGui::GetBackgroundDrawList()->AddImage(ImTextureID{picture_}, {0, 0}, size, {cut.x, cut.y},
                                             {1 - cut.x, 1 - cut.y}, IM_COL32(150, 150, 150, 255));
  }
  panel("progress", {0.5F, 0.8F}, [&] {
    write("Loading: " + stage);
    ImGui::ProgressBar(progress, {size.x / 2, 0});
  });
  return end();
}

}  // namespace diorama::window
