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
    double full = 0;  ///< The largest value of the declared type, if that is an unsigned one.
  };

  /// Null if there is none.
  [[nodiscard]] const Column* column(std::string_view wanted) const;
  [[nodiscard]] double at(size_t row, const Column& column) const;

  std::string name;
  size_t count = 0;
  std::vector<Column> columns;
  size_t stride = 0;
  /// Each list's count and items, which come before the column with the number `offset`.
  std::vector<std::pair<Column, Column>> lists;
  bool big_endian = false;
  ByteView rows;  ///< In the file, or in `parsed`.
  Bytes parsed;
};

struct PlyFile {
  /// Null if there is none.
  [[nodiscard]] const PlyTable* table(std::string_view name) const;

  std::string comments;
  std::vector<PlyTable> tables;  ///< Up to the first that has lists.
  PlyTable faces;                ///< That one, if it is a mesh's faces. Its `rows` run to the end.
  bool ascii = false;
};

Result<PlyFile> parse_ply(ByteView file);
/// The corners of the faces, three by three.
Result<std::vector<uint32_t>> triangles_in(const PlyFile& file, size_t vertices);

}  // namespace diorama::assets
