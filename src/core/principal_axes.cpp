#include <algorithm>
#include <array>

#include "core/math.h"

namespace diorama {

std::pair<vec3, mat3> principal_axes(const mat3& spread) {
  // Jacobi's method: each turn clears one pair of the matrix's corners.
  glm::dmat3 left(spread);
  glm::dmat3 axes(1);
  for (int round = 0; round < 12; ++round) {
    const int p = round % 3;
    const int q = (p + 1) % 3;
    if (std::abs(left[p][q]) > 1e-7 * (std::abs(left[p][p]) + std::abs(left[q][q]))) {
      const double cotangent = (left[q][q] - left[p][p]) / (2 * left[p][q]);
      const double tangent = std::copysign(1.0, cotangent) /
                             (std::abs(cotangent) + std::sqrt(cotangent * cotangent + 1));
      glm::dmat3 turn(1);
      turn[p][p] = turn[q][q] = 1 / std::sqrt(tangent * tangent + 1);
      turn[q][p] = tangent * turn[p][p];
      turn[p][q] = -turn[q][p];
      left = glm::transpose(turn) * left * turn;
      axes = axes * turn;
    }
  }
  std::array order{0, 1, 2};
  std::ranges::sort(order, std::greater(), [&](int axis) { return left[axis][axis]; });
  const vec3 first(axes[order[0]]);
  const vec3 second(axes[order[1]]);
  return {
      glm::max(vec3(left[order[0]][order[0]], left[order[1]][order[1]], left[order[2]][order[2]]),
               0.0F),
      mat3(first, second, glm::cross(first, second))};
}

}  // namespace diorama
