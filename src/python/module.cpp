#include "python/binding.h"

// NOLINTNEXTLINE(misc-*,modernize-*,performance-*,readability-*): what the macro expands to.
NB_MODULE(_native, module) {
  using namespace diorama::python;
  // Worlds that a program still holds as it ends are no fault.
  nb::set_leak_warnings(false);
  const nb::exception<Failure> error(module, "Error", PyExc_RuntimeError);
  error.attr("__module__") = "diorama";
  error.attr("__doc__") = "A refused request, a bad file, or another failure of Diorama's.";
  bind_worlds(module);
  bind_agents(module);
  bind_making(module);
  bind_editing(module);
}
