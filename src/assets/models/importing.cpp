#include "assets/models/importing.h"

#include "io/own_files.h"

namespace diorama::assets {

Result<Bytes> run_importer(const std::string& kind, ByteView input) {
  const std::string program = io::own_file("diorama_importer", DIORAMA_IMPORTER);
  Bytes output = DIORAMA_TRY(io::run_filter(program, kind, input));
  if (!text_of(output).starts_with(importer_started)) {
    return fail("needs {}, which does not start: run it by itself to see why", program);
  }
  output.erase(output.begin());
  return output;
}

}  // namespace diorama::assets
