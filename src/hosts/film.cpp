// Films a game.

#include "assets/images/film.h"

#include <diorama/outputs.h>
#include <diorama/requests.h>
#include <diorama/shipping.h>

#include <filesystem>

#include "game/session.h"
#include "hosts/film_path.h"
#include "io/file_set.h"
#include "io/output.h"
#include "io/own_files.h"

namespace diorama {
namespace {

/// Plays a game, and gives a picture of it at each tick of a film.
struct Filming {
  static Result<> check(std::span<const GameEvent> events) {
    const auto failed = std::ranges::find_if(
        events, [](const GameEvent& event) { return event.kind.ends_with(":failed"); });
    return failed == events.end() ? Result<>() : fail("the game has failed: {}", failed->text);
  }

  Result<> make(const hosts::FilmPath::Request& request) const {
    Problems problems;
    const auto answer = DIORAMA_TRY(
        io::JsonDocument::parse(bytes_of(answer_request(game, request.json)), "", problems));
    if (const io::Json error = answer.root()["error"]) {
      return std::unexpected(Error{path_file, request.named_at, error.string()});
    }
    return check(game.events());
  }

  /// Plays on to the next tick, and returns its time.
  Result<float> tick() {
    const double period = 1.0 / options.frame_rate;
    const auto time = static_cast<float>(frame * period);
    DIORAMA_TRY(game.advance(Seconds(frame++ == 0 ? 0 : period)));
    DIORAMA_TRY(check(game.events()));
    for (; made < path.requests.size() && path.requests[made].seconds <= time + period / 2;
         ++made) {
      DIORAMA_TRY(make(path.requests[made]));
    }
    return time;
  }

  Result<Picture> next() {
    const float time = DIORAMA_TRY(tick());
    RenderOptions view = options.view;
    view.camera = path.camera_at(time);
    view.fov = view.camera ? std::nullopt : view.fov;
    Picture picture = DIORAMA_TRY(options.hud ? game.render(view) : game.world()->render(view));
    // The last picture's time has its sound and its requests too.
    DIORAMA_TRY(frame == frames ? tick() : time);
    return picture;
  }

  Game& game;
  const FilmOptions& options;
  std::string path_file;
  hosts::FilmPath path;
  size_t frames = std::max<size_t>(1, std::lround(path.seconds* options.frame_rate));
  size_t frame = 0;
  size_t made = 0;
};

std::vector<std::string> ffmpeg_with(const std::string& words,
                                     const std::vector<std::string>& more) {
  const std::string all = "ffmpeg -hide_banner -loglevel error -y " + words;
  auto list = std::views::split(all, ' ') | std::ranges::to<std::vector<std::string>>();
  list.append_range(more);
  return list;
}

Result<Bytes> encode_mp4(const Engine& engine, Filming& filming) {
  const io::Scratch scratch =
      DIORAMA_TRY(io::Scratch::make(std::filesystem::temp_directory_path() / "diorama"));
  const std::string silent = scratch.path() / "silent.mp4";
  const std::string sound = scratch.path() / "sound.wav";
  const std::string whole = scratch.path() / "whole.mp4";
  const RenderOptions& view = filming.options.view;
  // Most players need even sides, and this layout of colour.
  const std::string words = text(
      "-f rawvideo -pix_fmt rgba -s {}x{} -r {} -i - -vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -pix_fmt "
      "yuv420p "
      "-movflags +faststart",
      view.width, view.height, filming.options.frame_rate);
  DIORAMA_TRY(io::run_program(ffmpeg_with(words, {silent}), [&](const io::Send& send) -> Result<> {
    while (filming.frame < filming.frames && send(DIORAMA_TRY(filming.next()).pixels)) {
    }
    return {};
  }));
  if (engine::Core::share(engine)->options.sound != SoundOutput::recording) {
    return io::read_file(silent);
  }
  DIORAMA_TRY(engine.write_recording(sound));
  DIORAMA_TRY(io::run_program(
      ffmpeg_with("-i", {silent, "-i", sound, "-c:v", "copy", "-movflags", "+faststart", whole})));
  return io::read_file(whole);
}

}  // namespace

Result<size_t> record_film(Engine& engine, Game& game, const std::string& path,
                           const std::string& file, const FilmOptions& options) {
  return guarded([&]() -> Result<size_t> {
    if (!io::has_extension(file, {".webp", ".mp4"})) {
      return fail_in(file, "needs a name that ends in .webp or .mp4");
    }
    if (game.world() == nullptr) {
      return fail("the game is in no level yet");
    }
    DIORAMA_TRY(engine::checked(options.frame_rate, "the frame rate", 1, 60));
    DIORAMA_TRY(engine::checked(options.quality, "the quality", 0, 100));
    const FileKind kind = io::extension_of(file) == ".mp4" ? FileKind::mp4 : FileKind::webp;
    DIORAMA_TRY(check_output(*game.world(), file, kind));
    Filming filming{
        game, options, path,
        DIORAMA_TRY(hosts::FilmPath::read(path, game.world()->camera(options.view).fov))};
    const Bytes film = DIORAMA_TRY(in_file(
        file, kind == FileKind::mp4
                  ? encode_mp4(engine, filming)
                  : assets::encode_animated_webp(filming.frames, options.frame_rate,
                                                 options.quality, [&] { return filming.next(); })));
    DIORAMA_TRY(io::write_output(file, kind, film));
    return filming.frames;
  });
}

}  // namespace diorama
