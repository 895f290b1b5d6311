#pragma once

#include <string>

#include "core/bytes.h"
#include "core/error.h"

namespace diorama::assets {

/// One element of a PLY file, as rows of bytes.
struct PlyTable {
  struct Column {
    std::string name;
    char kind = 'f';  ///< Or `i` or `u`.
    size_t width = 4;
    size_t offset = 0;
  };

  /// Null if there is none.
  [[nodiscard]] const Column* column(std::string_view wanted) const;
  [[nodiscard]] double at(size_t row, const Column& column) const;

  std::string name;
  size_t count = 0;
  std::vector<Column> columns;
  size_t stride = 0;
  bool has_lists = false;
  bool big_endian = false;
  ByteView rows;  ///< In the file, or in `parsed`.
  Bytes parsed;
};

struct PlyFile {
  /// Null if there is none.
  [[nodiscard]] const PlyTable* table(std::string_view name) const;

  std::string comments;
  std::vector<PlyTable> tables;  ///< Up to the first that has lists, such as a mesh's faces.
};

Result<PlyFile> parse_ply(ByteView file);

}  // namespace diorama::assets
