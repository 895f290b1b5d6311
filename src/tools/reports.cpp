// The tools' results as JSON.

#include <diorama/making.h>
#include <diorama/tools.h>

#include "io/json/json_text.h"

namespace diorama {

using io::JsonText;

std::string to_json(const Error& error) {
  return JsonText::object({{"ok", false}, {"error", error.text()}}).text();
}

std::string to_json(std::span<const Problem> problems) {
  const JsonText list = JsonText::list_of(problems, [](const Problem& problem) {
    return JsonText::object(
        {{"file", problem.file},
         {"path", problem.path},
         {"message", problem.message},
         {"severity", problem.severity == Severity::error ? "error" : "warning"}});
  });
  return JsonText::object({{"problems", list}}).text();
}

std::string to_json(const Summary& summary) {
  return JsonText::object({{"format", summary.format},
                           {"id", summary.id},
                           {"name", summary.name},
                           {"kind", summary.kind},
                           {"points", summary.points},
                           {"triangles", summary.triangles},
                           {"bounds", summary.bounds},
                           {"things", summary.things},
                           {"places", summary.places}})
      .text();
}

std::string to_json(const BenchReport& report) {
  JsonText stages = JsonText::object();
  for (const auto& [name, milliseconds] : report.stats.stages) {
    stages.add(name, milliseconds);
  }
  return JsonText::object({{"frames", report.frames},
                           {"loadMs", report.load_milliseconds},
                           {"frameMs", report.frame_milliseconds},
                           {"frameP99Ms", report.frame_p99_milliseconds},
                           {"peakBytes", report.peak_bytes},
                           {"stages", stages},
                           {"adapter", report.adapter},
                           {"splats", report.stats.splats == SplatBackEnd::gpu ? "gpu" : "cpu"},
                           {"splatsInView", report.stats.splats_in_view},
                           {"splatTilePairs", report.stats.splat_tile_pairs},
                           {"longestTileList", report.stats.longest_tile_list},
                           {"meshDraws", report.stats.mesh_draws},
                           {"meshTriangles", report.stats.mesh_triangles},
                           {"gpuMs", report.stats.gpu.milliseconds},
                           {"dispatches", report.stats.gpu.dispatches},
                           {"waits", report.stats.gpu.waits},
                           {"splatsTested", report.stats.gpu.splats_tested},
                           {"longestRun", report.stats.gpu.longest_run}})
      .text();
}

std::string to_json(const MakeReport& report) {
  return JsonText::object({{"up", report.up},
                           {"upConfidence", report.up_confidence},
                           {"floor", report.floor},
                           {"floorConfidence", report.floor_confidence},
                           {"scale", report.scale},
                           {"scaleGuessed", report.scale_guessed},
                           {"offset", JsonText::list_of(report.offset)},
                           {"baked", report.baked},
                           {"kind", report.kind},
                           {"bounds", report.bounds},
                           {"spawn", JsonText::object({{"position", report.spawn.position},
                                                       {"facing", report.spawn.facing}})},
                           {"points", report.points},
                           {"floaters", report.floaters},
                           {"litePoints", report.lite_points},
                           {"collisionTriangles", report.collision_triangles},
                           {"walkableArea", report.walkable_area},
                           {"warnings", JsonText::list_of(report.warnings)}})
      .text();
}

std::string to_json(const CheckReport& report) {
  const JsonText list = JsonText::list_of(report.findings, [](const Finding& finding) {
    return JsonText::object(
        {{"severity", finding.severity == Severity::error ? "error" : "warning"},
         {"kind", finding.kind},
         {"position", finding.position},
         {"thing", finding.thing.empty() ? JsonText() : finding.thing},
         {"message", finding.message},
         {"remedy", finding.remedy}});
  });
  return JsonText::object({{"findings", list}, {"walkableArea", report.walkable_area}}).text();
}

}  // namespace diorama
