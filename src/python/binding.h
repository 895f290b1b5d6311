#pragma once

#include <diorama/diorama.h>
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <stdexcept>

// What the parts of the extension share. `diorama/_native.pyi` declares what they give to Python.
namespace diorama::python {

namespace nb = nanobind;
using namespace nb::literals;
using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

/// Becomes `diorama.Error`.
struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class T>
T must(Result<T> result) {
  if (!result) {
    throw Failure(result.error().text());
  }
  if constexpr (!std::is_void_v<T>) {
    return *std::move(result);
  }
}

/// An engine for one call, so that a long `make` holds up no load.
inline Engine own_engine() {
  return must(Engine::create({.headless = true}));
}

using Triple = std::array<float, 3>;

inline Vec3 to_point(Triple given) {
  return {given[0], given[1], given[2]};
}

inline Triple to_triple(Vec3 point) {
  return {point.x, point.y, point.z};
}

/// An array that is written in place. Bind it with `noconvert`, or a copy may be written instead.
template <class T>
using Output = nb::ndarray<T, nb::c_contig, nb::device::cpu>;

void bind_worlds(nb::module_& module);
void bind_agents(nb::module_& module);
void bind_making(nb::module_& module);
void bind_editing(nb::module_& module);

}  // namespace diorama::python
