#pragma once

#include <string_view>

// The .wgsl files, which the build turns into string literals.
namespace diorama::render::wgsl {

inline constexpr std::string_view bin =
#include "bin.wgsl.inc"
    ;
inline constexpr std::string_view blend =
#include "blend.wgsl.inc"
    ;
inline constexpr std::string_view colour =
#include "colour.wgsl.inc"
    ;
inline constexpr std::string_view floor =
#include "floor.wgsl.inc"
    ;
inline constexpr std::string_view frame =
#include "frame.wgsl.inc"
    ;
inline constexpr std::string_view layers =
#include "layers.wgsl.inc"
    ;
inline constexpr std::string_view lighting =
#include "lighting.wgsl.inc"
    ;
inline constexpr std::string_view mesh =
#include "mesh.wgsl.inc"
    ;
inline constexpr std::string_view project =
#include "project.wgsl.inc"
    ;
inline constexpr std::string_view scan =
#include "scan.wgsl.inc"
    ;
inline constexpr std::string_view shading =
#include "shading.wgsl.inc"
    ;
inline constexpr std::string_view sort =
#include "sort.wgsl.inc"
    ;
inline constexpr std::string_view splat =
#include "splat.wgsl.inc"
    ;

}  // namespace diorama::render::wgsl
