#include "support/test.h"

#include "assets/sound.h"

namespace diorama::test {

testing::AssertionResult is_near(vec3 found, vec3 expected, float within) {
  return testing::AssertionResult(glm::distance(found, expected) <= within)
         << text("({}, {}, {}) against ({}, {}, {})", found.x, found.y, found.z, expected.x,
                 expected.y, expected.z);
}

testing::AssertionResult is_near(Vec3 found, vec3 expected, float within) {
  return is_near(to_glm(found), expected, within);
}

testing::AssertionResult holds(std::string_view whole, std::string_view part) {
  return testing::AssertionResult(whole.contains(part)) << "the text is: " << whole;
}

Rig with_ids(Rig rig) {
  auto next = [number = 0] mutable { return text("00000000-0000-4000-8000-{:012}", number++); };
  rig.id = next();
  for (RigShape& shape : rig.shapes) {
    shape.id = next();
  }
  for (RigHelper& helper : rig.helpers) {
    helper.id = next();
  }
  return rig;
}

ThingId id_of(const World& world, std::string_view id) {
  return must(world.thing(id));
}

ThingStatus status_of(const World& world, std::string_view id) {
  return must(world.status(id_of(world, id)));
}

vec2 tone_level(const Engine& engine, float hertz, Seconds last) {
  const Folder folder;
  must(engine.write_recording(folder / "heard.wav"));
  const assets::Sound sound = must(assets::decode_sound(bytes_of(folder.read("heard.wav")), false));
  const size_t frames = std::lround(last.count() * sound.rate);
  vec2 sine(0);
  vec2 cosine(0);
  for (size_t frame = 0; frame < frames; ++frame) {
    const size_t at = 2 * (sound.frames() - frames + frame);
    const vec2 sample = vec2(sound.samples.at(at), sound.samples.at(at + 1)) / 32768.0F;
    sine += sample * std::sin(2 * pi * hertz * frame / sound.rate);
    cosine += sample * std::cos(2 * pi * hertz * frame / sound.rate);
  }
  return glm::sqrt(sine * sine + cosine * cosine) * (2.0F / frames);
}

RenderOptions view_from(Vec3 eye, Vec3 look, SplatBackEnd splats) {
  return {.camera = Camera{eye, look}, .width = 161, .height = 121, .splats = splats};
}

}  // namespace diorama::test
