#pragma once

#include <diorama/picture.h>

#include "assets/splat_files/spz.h"

namespace diorama::test {

using assets::Splat;

/// Of all colours, shapes and turns, up to `size` in standard deviation.
std::vector<Splat> random_splats(size_t count, const Bounds& box, float size, uint64_t seed = 1);
/// Each splat of a cloud in full precision, in the cloud's order.
std::vector<Splat> splats_of(const assets::SplatCloud& cloud);
assets::SplatCloud cloud_of(Bytes spz);

/// With harmonics of degree 1. One full bucket holds two of the splats, and a partial one the rest.
Bytes ksplat_of(const assets::SplatSet& set, uint16_t level);

/// The plain way to draw splats: one thread, every splat sorted, every pixel of its box visited.
/// Pictures are held against it and speeds measured beside it. `placed` is the file's pose.
Picture reference_picture(const assets::SplatCloud& cloud, const RenderOptions& view,
                          const Pose& placed = {}, float scale = 1);

/// In decibels, over red, green and blue; 100 for pictures that are the same.
double psnr(const Picture& one, const Picture& other);
glm::ivec3 pixel(const Picture& picture, uint32_t x, uint32_t y);
glm::ivec3 middle_pixel(const Picture& picture);

}  // namespace diorama::test
