#include "render/cpu/lights.h"

#include "render/cpu/shading.h"

namespace diorama::render::cpu {
namespace {

/// The probe's radiance, with its first and second bands scaled: (1, 1) is sharp, and (2/3, 1/4) is
/// what a matt surface gathers.
HWY_INLINE Triple probe_light(const MeshLight& light, const Triple& d, Floats first,
                              Floats second) {
  const auto& probe = light.frame.probe;
  const auto term = [&](size_t number, Floats basis) { return all(vec3(probe[number])) * basis; };
  first = first * 0.488603F;
  Triple sum = all(vec3(probe[0]) * constant_term) + term(1, d[1] * first) + term(2, d[2] * first) +
               term(3, d[0] * first);
  if (light.has_second_band) {
    const Floats mixed = second * 1.092548F;
    sum = sum + term(4, d[0] * d[1] * mixed) + term(5, d[1] * d[2] * mixed) +
          term(7, d[0] * d[2] * mixed) + term(6, (d[2] * d[2] * 3 - 1) * second * 0.315392F) +
          term(8, (d[0] * d[0] - d[1] * d[1]) * second * 0.546274F);
  }
  return {hn::Max(sum[0], all(0)), hn::Max(sum[1], all(0)), hn::Max(sum[2], all(0))};
}

/// The share of the sun that reaches a point.
Floats sun_share(const MeshLight& light, const Triple& position, const Triple& normal) {
  const FrameUniform& frame = light.frame;
  if (frame.shadow_texel == 0) {
    return all(1);
  }
  const Triple at = transformed(
      frame.to_shadow, position + (normal * all(2) + all(frame.to_sun)) * all(frame.shadow_texel));
  // Shadows fade at the edge of the map instead of being cut off.
  const Floats inside = saturate((1 - hn::Max(hn::Abs(at[0]), hn::Abs(at[1]))) * 20);
  if (hn::AllFalse(floats, inside > all(0))) {
    return all(1);
  }
  const auto side = static_cast<float>(light.shadow_side);
  const auto texel_of = [&](Floats along) {
    return hn::Min(at_least((along + 1) * (side / 2), 1), all(side - 1.001F));
  };
  const Floats x = texel_of(at[0]);
  const Floats y = texel_of(hn::Neg(at[1]));
  const Ints first = hn::ConvertInRangeTo(ints, (hn::Floor(y) - 1) * side + hn::Floor(x) - 1);
  const Floats nearness = 1 - saturate(at[2]);
  const auto lit = [&](size_t column, size_t row) {
    return hn::IfThenElseZero(
        nearness >=
            hn::GatherIndex(floats, &light.shadows[row * light.shadow_side + column], first),
        all(1));
  };
  const Quad corners{lit(0, 0), lit(2, 0), lit(0, 2), lit(2, 2)};
  const Floats sum = corners[0] + corners[1] + corners[2] + corners[3];
  if (hn::AllTrue(floats, sum == corners[0] * 4)) {
    return mix(all(1), corners[0], inside);
  }
  // What two bilinear taps 1.2 texels apart give to three texels.
  const auto weights = [](Floats along) {
    const Floats off = along - hn::Floor(along) - 0.5F;
    return Triple{0.3F - off * 0.55F, all(0.4F), off * 0.55F + 0.3F};
  };
  const Triple across = weights(x);
  const Triple rows{dot(across, Triple{corners[0], lit(1, 0), corners[1]}),
                    dot(across, Triple{lit(0, 1), lit(1, 1), lit(2, 1)}),
                    dot(across, Triple{corners[2], lit(1, 2), corners[3]})};
  return mix(all(1), dot(weights(y), rows), inside);
}

HWY_INLINE Floats fifth_power(Floats value) {
  return value * value * (value * value) * value;
}

/// How a surface sends light to the eye: GGX with height-correlated Smith shadowing and Schlick's
/// Fresnel term, as glTF specifies.
struct Reflector {
  [[nodiscard]] HWY_INLINE Triple reflected(const Triple& to_light) const {
    const Floats lit = at_least(dot(normal, to_light), 1e-5F);
    const Triple halfway = unit(to_eye + to_light);
    const Floats aligned = dot(normal, halfway);
    const Floats spread = aligned * aligned * (a2 - 1) + 1;
    const Floats hidden = lit * hn::Sqrt(mix(facing * facing, all(1), a2)) +
                          facing * hn::Sqrt(mix(lit * lit, all(1), a2));
    const Triple fresnel =
        mix(specular, all(vec3(1)), fifth_power(1 - saturate(dot(to_eye, halfway))));
    return (diffuse + fresnel * (a2 / (hidden * spread * spread * 2))) * (lit * (1 / pi));
  }

  Triple normal;
  Triple to_eye;
  Floats facing;
  Triple diffuse;
  Triple specular;
  Floats a2;
};

HWY_INLINE Triple shade(const MeshLight& light, const Surface& surface, const Triple& position,
                        const Triple& to_eye) {
  const FrameUniform& frame = light.frame;
  const Triple base{surface.base[0], surface.base[1], surface.base[2]};
  const Floats turned = dot(surface.normal, to_eye);
  const Floats rough = at_least(surface.roughness, 0.08F);
  const Reflector own{surface.normal,
                      to_eye,
                      hn::Min(at_least(turned, 1e-3F), all(1)),
                      base * (1 - surface.metallic),
                      mix(all(vec3(0.04F)), base, surface.metallic) * (all(1) / surface.covered),
                      rough * rough * (rough * rough)};
  const Floats smooth = 1 - surface.roughness;
  const Triple grazing{hn::Max(smooth, own.specular[0]), hn::Max(smooth, own.specular[1]),
                       hn::Max(smooth, own.specular[2])};
  const Triple gloss =
      probe_light(light, surface.normal * (turned + turned) - to_eye,
                  1 - surface.roughness * (1 / 3.0F), 1 - surface.roughness * 0.75F);
  Triple sum = (own.diffuse * probe_light(light, surface.normal, all(2 / 3.0F), all(0.25F)) +
                mix(own.specular, grazing, fifth_power(1 - own.facing)) * gloss) *
               surface.occlusion;
  if (frame.sunlight != vec3(0) &&
      !hn::AllFalse(floats, dot(surface.normal, frame.to_sun) > all(0))) {
    sum = sum + own.reflected(all(frame.to_sun)) * all(frame.sunlight) *
                    sun_share(light, position, surface.face);
  }
  for (const LampUniform& lamp : std::span(frame.lamps).first(frame.lamp_count)) {
    const Triple way = all(lamp.position) - position;
    if (lamp.range == 0 || !hn::AllFalse(floats, dot(way, way) < all(lamp.range * lamp.range))) {
      const auto [to_lamp, share] = reach_of(lamp, position);
      sum = sum + own.reflected(to_lamp) * all(lamp.light) * share;
    }
  }
  return sum;
}

/// Leaves all but the brightest light as it is, and bends the rest towards white.
HWY_INLINE Triple tone_mapped(const Triple& light) {
  constexpr float knee = 0.76F;
  const Floats peak = at_least(hn::Max(light[0], hn::Max(light[1], light[2])), knee);
  if (hn::AllFalse(floats, peak > all(knee))) {
    return light;
  }
  const Floats mapped = 1 - all((1 - knee) * (1 - knee)) / (peak + (1 - 2 * knee));
  return mix({mapped, mapped, mapped}, light * (mapped / peak),
             all(1) / ((peak - mapped) * 0.15F + 1));
}

/// As floor.wgsl.
Triple floor_light(const MeshLight& light, const Triple& from_eye) {
  const FrameUniform& frame = light.frame;
  const Floats sky =
      dot(probe_light(light, all(y_axis), all(2 / 3.0F), all(0.25F)), vec3(1)) + 1e-4F;
  const float sun = glm::dot(frame.sunlight, vec3(1)) * std::max(frame.to_sun.y, 0.0F) / pi;
  const Floats shown =
      (sky + sun_share(light, all(frame.eye) + from_eye, all(y_axis)) * sun) * 0.86F / (sky + sun);
  const Floats nearness =
      all(1) / at_least(hn::Sqrt(from_eye[0] * from_eye[0] + from_eye[2] * from_eye[2]), 0.01F);
  const vec2 fade = 1.0F / frame.floor_fade;
  return all(frame.background) *
         mix(shown, all(1), saturate((fade.x - nearness) * (1 / (fade.x - fade.y))));
}

HWY_INLINE Triple displayed(const Triple& light) {
  return {quick_display(light[0]), quick_display(light[1]), quick_display(light[2])};
}

}  // namespace

Ints colour_at(const Points& points, const Draw& draw, const MeshLight& light, vec2 corner) {
  const FrameUniform& frame = light.frame;
  const assets::Material& material = *draw.material;
  const bool has_faces = draw.state.topology == assets::Topology::triangles;
  const bool lit = !material.unlit && (has_faces || draw.posed->normal != vec3(0));
  const Surface surface = surface_at(points, material, lit);
  const vec2 size = frame.size;
  const Floats x = points.x + (corner.x - size.x / 2);
  const Floats y = points.y + (corner.y - size.y / 2);
  const Triple from_eye =
      (all(frame.ahead) + all(frame.right / frame.focal) * x + all(frame.down / frame.focal) * y) *
      (surface.depth * (1 / (1 - draw.instance.nearer)));
  if (&material == light.floor) {
    return packed(displayed(floor_light(light, from_eye)), all(1));
  }
  const Floats away = hn::Sqrt(dot(from_eye, from_eye));
  Triple sum{surface.base[0], surface.base[1], surface.base[2]};
  if (lit) {
    sum = tone_mapped(surface.glow + shade(light, surface, all(frame.eye) + from_eye,
                                           from_eye * (all(-1) / away)));
  }
  if (frame.fog.y != 0) {
    sum = mix(sum, all(frame.background), smoothstep(frame.fog.x, frame.fog.y, away));
  } else if (frame.haze.y + frame.haze.z > 0) {
    sum = mix(all(frame.haze_colour), sum, clear_at(frame.haze, away));
  }
  const Triple shown = with_effects(
      frame, displayed(sum), x * x * (1 / (size.x * size.x)) + y * y * (1 / (size.y * size.y)));
  const Floats alpha = material.alpha_mode == assets::AlphaMode::blend
                           ? saturate(surface.covered * surface.base[3])
                           : surface.covered;
  return packed(Triple{saturate(shown[0]), saturate(shown[1]), saturate(shown[2])} * alpha, alpha);
}

}  // namespace diorama::render::cpu
