#pragma once

#include "io/json/json_text.h"
#include "make/scan/scan.h"
#include "make/scan/world.h"

namespace diorama::make::scan {

/// What the stages of making one world share.
struct Job {
  void begin(std::string_view stage, float done) const;
  void warn_if(bool applies, std::string warning);
  /// Writes `world.json`, and plays the world. Returns the errors that were found.
  Result<std::vector<Finding>> try_record(const io::JsonText& place, const io::JsonText& things);
  /// For what is left when all repairs have been tried.
  [[nodiscard]] Error cannot_repair(const Finding& finding) const;
  [[nodiscard]] std::string name() const { return options.name.empty() ? scan.name : options.name; }

  Scan scan;
  const MakeOptions& options;
  const Checker& check;
  Workers& workers;
  io::FileSet files;
  MakeReport report;
  std::vector<std::string> check_warnings;  ///< Of the last record that was tried.
};

/// `surfaces` and `upright` are in the file's frame and unit.
Result<> make_place(Job& job, Surfaces surfaces, const Upright& upright, const Form& form);
Result<> make_object(Job& job, const Upright& upright);

}  // namespace diorama::make::scan
