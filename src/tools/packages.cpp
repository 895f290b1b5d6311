#include <diorama/packages.h>

#include "engine/core.h"
#include "formats/ferret/keys.h"
#include "formats/ferret/package.h"
#include "io/files.h"
#include "io/json/json_text.h"
#include "io/output.h"
#include "load/validation.h"
#include "tools/inputs.h"

namespace diorama {

namespace {

namespace ferret = formats::ferret;
using io::JsonText;

/// It is the package that is checked, so a file that was left out of it is found missing.
Result<PackageInfo> check_packed(engine::Core& core, ByteView archive, const std::string& folder,
                                 const PackOptions& options) {
  Problems problems;
  const std::string name = folder.substr(0, folder.find_last_not_of('/') + 1);
  const ferret::Package package =
      DIORAMA_TRY(ferret::open_package(archive, name, {.secret = options.encrypt}, problems));
  for (const PackageLevel& level : package.info.levels) {
    const auto fetcher = DIORAMA_TRY(
        core.open(folder, {}, {.location = io::Location{package.source, level.path}}, problems));
    load::validate_files(fetcher);
    DIORAMA_TRY(fetcher->problems.status());
  }
  DIORAMA_TRY(engine::check_code(package));
  return package.info;
}

Result<io::FileSet> read_package(Engine& engine, const std::string& address, Problems& problems) {
  return ferret::files_of(DIORAMA_TRY(engine::Core::of(engine).locate(address)), problems);
}

}  // namespace

Result<> write_keys(const std::string& name) {
  return guarded([&] { return ferret::write_keys(name); });
}

Result<PackageInfo> pack(Engine& engine, const std::string& folder, const std::string& file,
                         const PackOptions& options) {
  return guarded([&]() -> Result<PackageInfo> {
    if (io::extension_of(file) != ".ferret") {
      return fail_in(file, "needs a name that ends in .ferret");
    }
    DIORAMA_TRY(
        io::check_output(file, FileKind::package, std::array{options.sign, options.encrypt}));
    Problems problems;
    auto [files, left_out] = DIORAMA_TRY(ferret::gather(folder, options, problems));
    const Bytes archive = DIORAMA_TRY(in_file(folder, ferret::seal(std::move(files), options)));
    Result<PackageInfo> info = check_packed(engine::Core::of(engine), archive, folder, options);
    if (!info) {
      // One of these may be the file that is missed.
      for (const Problem& problem : left_out) {
        info.error().message += text("; {} {}", problem.file, problem.message);
      }
      return info;
    }
    DIORAMA_TRY(io::write_output(file, FileKind::package, archive));
    info->left_out = std::move(left_out);
    return info;
  });
}

Result<PackageInfo> verify(Engine& engine, const std::string& address, const Keys& keys) {
  return guarded([&]() -> Result<PackageInfo> {
    Problems problems;
    io::FileSet files = DIORAMA_TRY(read_package(engine, address, problems));
    return ferret::check_package(files, address, keys, false, problems);
  });
}

Result<PackageInfo> unpack(Engine& engine, const std::string& address, const std::string& folder,
                           const Keys& keys) {
  return guarded([&]() -> Result<PackageInfo> {
    Problems problems;
    io::FileSet files = DIORAMA_TRY(read_package(engine, address, problems));
    PackageInfo info = DIORAMA_TRY(ferret::check_package(files, address, keys, true, problems));
    Bytes& record = files[std::string(ferret::record_name)];
    record = DIORAMA_TRY(ferret::without_seal(record));
    DIORAMA_TRY(io::write_folder(folder, files));
    return info;
  });
}

std::string signature_text(const PackageInfo& package) {
  if (package.signature == Signature::none) {
    return "It is not signed, so anyone could have made or changed it.";
  }
  if (package.signature == Signature::trusted) {
    return text("It is signed by the trusted key {}.", package.signer);
  }
  return text(
      "It is signed by the key {}. With no trusted key given, that shows only that "
      "nothing has changed, and not who made it.",
      package.signer);
}

std::string to_json(const PackageInfo& package) {
  constexpr std::array signatures{"none", "unchecked", "trusted"};
  JsonText dependencies = JsonText::object();
  for (const auto& [id, range] : package.dependencies) {
    dependencies.add(id, range);
  }
  JsonText provides = JsonText::object();
  for (const auto& [list, names] : package.provides) {
    provides.add(list, JsonText::list_of(names));
  }
  const auto id_of = [](const PackageLevel& level) { return JsonText(level.id); };
  return JsonText::object({{"id", package.id},
                           {"name", package.name},
                           {"version", package.version},
                           {"kind", package.kind},
                           {"levels", JsonText::list_of(package.levels, id_of)},
                           {"code", package.code.empty() ? JsonText() : package.code},
                           {"dependencies", dependencies},
                           {"provides", provides},
                           {"files", package.files},
                           {"encrypted", package.encrypted},
                           {"signature", signatures[std::to_underlying(package.signature)]},
                           {"signer", package.signer.empty() ? JsonText() : package.signer},
                           {"meaning", signature_text(package)}})
      .text();
}

}  // namespace diorama
