#include "assets/importing.h"

#include "io/own_files.h"

namespace diorama::assets {

Result<Bytes> run_importer(const std::string& kind, ByteView input) {
  return io::run_filter(io::own_file("diorama_importer", DIORAMA_IMPORTER), kind, input);
}

}  // namespace diorama::assets
