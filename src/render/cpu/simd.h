#pragma once

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include "core/math.h"

namespace diorama::render::cpu {

// Arithmetic on eight pixels, splats or triangles at once.

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr uint32_t lanes = 8;
inline constexpr hn::FixedTag<float, lanes> floats;
inline constexpr hn::FixedTag<int32_t, lanes> ints;
using Floats = hn::Vec<decltype(floats)>;
using Ints = hn::Vec<decltype(ints)>;
using Mask = hn::Mask<decltype(floats)>;
using Triple = std::array<Floats, 3>;
using Quad = std::array<Floats, 4>;

HWY_INLINE Floats all(float value) {
  return hn::Set(floats, value);
}

HWY_INLINE Triple all(vec3 value) {
  return {all(value.x), all(value.y), all(value.z)};
}

HWY_INLINE Ints every(int32_t value) {
  return hn::Set(ints, value);
}

HWY_INLINE Floats operator*(Floats a, float b) {
  return a * all(b);
}

HWY_INLINE Floats operator+(Floats a, float b) {
  return a + all(b);
}

HWY_INLINE Floats operator-(Floats a, float b) {
  return a - all(b);
}

HWY_INLINE Floats operator-(float a, Floats b) {
  return all(a) - b;
}

HWY_INLINE Triple operator+(const Triple& a, const Triple& b) {
  return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}

HWY_INLINE Triple operator-(const Triple& a, const Triple& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

HWY_INLINE Triple operator*(const Triple& a, const Triple& b) {
  return {a[0] * b[0], a[1] * b[1], a[2] * b[2]};
}

HWY_INLINE Triple operator*(const Triple& a, Floats b) {
  return {a[0] * b, a[1] * b, a[2] * b};
}

HWY_INLINE Floats dot(const Triple& a, const Triple& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

HWY_INLINE Floats dot(const Triple& a, vec3 b) {
  return dot(a, all(b));
}

HWY_INLINE Triple cross(const Triple& a, const Triple& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

HWY_INLINE Triple unit(const Triple& a) {
  return a * (all(1) / hn::Sqrt(dot(a, a) + 1e-30F));
}

HWY_INLINE Triple transformed(const mat4& matrix, const Triple& point) {
  return all(matrix[0]) * point[0] + all(matrix[1]) * point[1] + all(matrix[2]) * point[2] +
         all(matrix[3]);
}

HWY_INLINE Floats mix(Floats from, Floats to, Floats share) {
  return from + (to - from) * share;
}

HWY_INLINE Triple mix(const Triple& from, const Triple& to, Floats share) {
  return from + (to - from) * share;
}

HWY_INLINE Floats at_least(Floats value, float least) {
  return hn::IfThenElse(value > all(least), value, all(least));
}

/// What is no number becomes 0.
HWY_INLINE Floats saturate(Floats value) {
  return hn::Min(at_least(value, 0), all(1));
}

HWY_INLINE Floats smoothstep(float from, float to, Floats value) {
  const Floats share = saturate((value - from) * (1 / (to - from)));
  return share * share * (3 - (share + share));
}

HWY_INLINE Floats to_floats(Ints value) {
  return hn::ConvertTo(floats, value);
}

/// `to_display` for light from 0 to 1. The numbers are a least-squares fit, within 0.1 of a grey
/// level.
HWY_INLINE Floats quick_display(Floats light) {
  light = saturate(light);
  const Floats root = hn::Sqrt(hn::Sqrt(light));
  return hn::IfThenElse(
      light < all(0.0031308F), light * 12.92F,
      ((root * -0.1330606F + 0.9439630F) * root + 0.2617576F) * root - 0.0729783F);
}

/// `to_light` for display values from 0 to 1, within 0.2%.
HWY_INLINE Floats quick_light(Floats shown) {
  const Floats base = (shown + 0.055F) * (1 / 1.055F);
  const Floats root = hn::Sqrt(base);
  return hn::IfThenElse(shown < all(0.04045F), shown * (1 / 12.92F),
                        base * base * ((root * -0.1455758F + 1.0678601F) * root + 0.0761144F));
}

/// RGBA8 of display values from 0 to 1.
HWY_INLINE Ints packed(const Triple& colour, Floats alpha) {
  const auto byte = [](Floats value) { return hn::NearestInt(saturate(value) * 255); };
  return byte(colour[0]) | hn::ShiftLeft<8>(byte(colour[1])) | hn::ShiftLeft<16>(byte(colour[2])) |
         hn::ShiftLeft<24>(byte(alpha));
}

}  // namespace diorama::render::cpu
