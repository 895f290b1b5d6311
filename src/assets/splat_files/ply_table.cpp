#include "assets/splat_files/ply_table.h"

#include <algorithm>
#include <charconv>

namespace diorama::assets {

namespace {

constexpr size_t most_columns = 1024;
constexpr std::string_view blanks = " \t\r\n";

std::string_view next_word(std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(blanks), rest.size()));
  const std::string_view word = rest.substr(0, rest.find_first_of(blanks));
  rest.remove_prefix(word.size());
  return word;
}

Result<PlyTable::Column> column_of(std::string_view type, bool ascii) {
  constexpr auto types =
      std::to_array<std::tuple<std::string_view, std::string_view, char, size_t>>(
          {{"char", "int8", 'i', 1},
           {"uchar", "uint8", 'u', 1},
           {"short", "int16", 'i', 2},
           {"ushort", "uint16", 'u', 2},
           {"int", "int32", 'i', 4},
           {"uint", "uint32", 'u', 4},
           {"float", "float32", 'f', 4},
           {"double", "float64", 'f', 8}});
  for (const auto& [name, other_name, kind, width] : types) {
    if (type == name || type == other_name) {
      // Text is parsed into doubles, which hold every type.
      return PlyTable::Column{.kind = ascii ? 'f' : kind,
                              .width = ascii ? sizeof(double) : width,
                              .full = kind == 'u' ? std::exp2(8.0 * width) - 1 : 0};
    }
  }
  return fail("has a property of the type \"{}\"", type);
}

Result<> add_column(std::string_view line, bool ascii, PlyTable& table) {
  if (table.columns.size() + table.lists.size() == most_columns) {
    return fail("has more than {} properties", most_columns);
  }
  const std::string_view type = next_word(line);
  if (type == "list") {
    PlyTable::Column count = DIORAMA_TRY(column_of(next_word(line), ascii));
    const PlyTable::Column item = DIORAMA_TRY(column_of(next_word(line), ascii));
    count.name = next_word(line);
    count.offset = table.columns.size();
    table.lists.emplace_back(count, item);
    return {};
  }
  PlyTable::Column& column = table.columns.emplace_back(DIORAMA_TRY(column_of(type, ascii)));
  column.name = next_word(line);
  column.offset = std::exchange(table.stride, table.stride + column.width);
  return {};
}

/// Leaves `rest` at the first row. Returns whether the rows are text.
Result<bool> read_header(std::string_view& rest, PlyFile& file) {
  std::string_view format;
  for (size_t end = 0; (end = rest.find('\n')) != std::string_view::npos;) {
    std::string_view line = rest.substr(0, end);
    rest.remove_prefix(end + 1);
    const std::string_view word = next_word(line);
    if (word == "format") {
      format = next_word(line);
    } else if (word == "comment") {
      file.comments += line;
    } else if (word == "element") {
      PlyTable& table = file.tables.emplace_back(std::string(next_word(line)));
      const std::string_view digits = next_word(line);
      table.big_endian = format == "binary_big_endian";
      if (std::from_chars(digits.begin(), digits.end(), table.count).ec != std::errc()) {
        return fail(R"(has "{}" for the count of its element "{}")", digits, table.name);
      }
    } else if (word == "property" && !file.tables.empty()) {
      DIORAMA_TRY(add_column(line, format == "ascii", file.tables.back()));
    } else if (word == "end_header") {
      const bool known =
          format == "ascii" || format == "binary_little_endian" || format == "binary_big_endian";
      return known ? Result<bool>(format == "ascii")
                   : fail("has the unknown format \"{}\"", format);
    }
  }
  return fail("is cut short: its header has no end");
}

Result<> parse_rows(std::string_view& rest, PlyTable& table) {
  table.parsed.reserve(table.count * table.stride);
  for (size_t at = 0; at < table.count * table.columns.size(); ++at) {
    std::string_view word = next_word(rest);
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    double value = 0;
    if (word.empty() || std::from_chars(word.begin(), word.end(), value).ptr != word.end()) {
      const size_t row = at / table.columns.size() + 1;
      return word.empty() ? fail("is cut short in {} {} of {}", table.name, row, table.count)
                          : fail("has \"{}\" in {} {}, which is not a number{}", word.substr(0, 40),
                                 table.name, row,
                                 word.contains(',') ? ": decimals need a point, not a comma" : "");
    }
    append(table.parsed, bytes_of_value(value));
  }
  table.rows = table.parsed;
  return {};
}

/// Takes one number from the front of rows whose lengths differ.
Result<double> next_value(std::string_view& rest, const PlyFile& file, PlyTable::Column column) {
  if (file.ascii) {
    const std::string_view word = next_word(rest);
    double value = 0;
    return std::from_chars(word.begin(), word.end(), value).ec == std::errc()
               ? Result<double>(value)
               : fail("is cut short in its faces, or has a word there that is not a number");
  }
  if (rest.size() < column.width) {
    return fail("is cut short in its faces");
  }
  const PlyTable one{.big_endian = file.faces.big_endian, .rows = bytes_of(rest)};
  rest.remove_prefix(column.width);
  column.offset = 0;
  return one.at(0, column);
}

/// The items of one face's list of corners. Its other properties are passed over.
Result<> read_face(std::string_view& rest, const PlyFile& file, std::vector<double>& corners) {
  const PlyTable& faces = file.faces;
  auto list = faces.lists.begin();
  for (size_t column = 0; column <= faces.columns.size(); ++column) {
    for (; list != faces.lists.end() && list->first.offset == column; ++list) {
      const bool wanted = list->first.name.starts_with("vertex_ind");
      const double count = DIORAMA_TRY(
          next_value(rest, file, {.kind = list->first.kind, .width = list->first.width}));
      for (size_t item = 0; item < count; ++item) {
        const double value = DIORAMA_TRY(next_value(rest, file, list->second));
        corners.insert(corners.end(), size_t{wanted}, value);
      }
    }
    if (column < faces.columns.size()) {
      DIORAMA_TRY(next_value(rest, file, faces.columns[column]));
    }
  }
  return {};
}

}  // namespace

const PlyTable::Column* PlyTable::column(std::string_view wanted) const {
  const auto found = std::ranges::find(columns, wanted, &Column::name);
  return found != columns.end() ? &*found : nullptr;
}

double PlyTable::at(size_t row, const Column& column) const {
  const uint8_t* bytes = &rows[row * stride + column.offset];
  if (column.kind == 'f' && column.width == sizeof(float) && !big_endian) {
    return read_as<float>(bytes);
  }
  uint64_t bits = 0;
  std::memcpy(&bits, bytes, column.width);
  const size_t spare = 64 - 8 * column.width;
  bits = big_endian ? std::byteswap(bits) >> spare : bits;
  if (column.kind == 'f') {
    return spare == 0 ? std::bit_cast<double>(bits)
                      : std::bit_cast<float>(static_cast<uint32_t>(bits));
  }
  return column.kind == 'i' ? static_cast<double>(static_cast<int64_t>(bits << spare) >> spare)
                            : static_cast<double>(bits);
}

const PlyTable* PlyFile::table(std::string_view name) const {
  const auto found = std::ranges::find(tables, name, &PlyTable::name);
  return found != tables.end() ? &*found : nullptr;
}

Result<PlyFile> parse_ply(ByteView file) {
  std::string_view rest = without_mark(text_of(file));
  if (next_word(rest) != "ply") {
    return fail("is not a PLY file");
  }
  PlyFile ply;
  const bool ascii = DIORAMA_TRY(read_header(rest, ply));
  ply.ascii = ascii;
  const auto uneven =
      std::ranges::find_if(ply.tables, [](const PlyTable& table) { return !table.lists.empty(); });
  if (uneven != ply.tables.end() && uneven->name == "face") {
    ply.faces = *uneven;
  }
  ply.tables.erase(uneven, ply.tables.end());
  for (PlyTable& table : ply.tables) {
    const size_t least_row = ascii ? 2 * table.columns.size() : table.stride;
    if (least_row != 0 && table.count > (rest.size() + size_t{ascii}) / least_row) {
      return fail("is cut short: it claims {} of \"{}\" and holds fewer", table.count, table.name);
    }
    if (ascii) {
      DIORAMA_TRY(parse_rows(rest, table));
    } else {
      table.rows = bytes_of(rest).first(table.count * table.stride);
      rest.remove_prefix(table.rows.size());
    }
  }
  ply.faces.rows = bytes_of(rest);
  return ply;
}

Result<std::vector<uint32_t>> triangles_in(const PlyFile& file, size_t vertices) {
  std::string_view rest = text_of(file.faces.rows);
  std::vector<uint32_t> indices;
  std::vector<double> corners;
  for (size_t face = 0; face < file.faces.count; ++face) {
    corners.clear();
    DIORAMA_TRY(read_face(rest, file, corners));
    if (!std::ranges::all_of(corners,
                             [&](double index) { return index >= 0 && index < vertices; })) {
      return fail("has a corner in face {} that is none of its {} vertices", face + 1, vertices);
    }
    for (size_t last = 2; last < corners.size(); ++last) {
      for (const size_t corner : {size_t{0}, last - 1, last}) {
        indices.push_back(static_cast<uint32_t>(corners[corner]));
      }
    }
  }
  return indices;
}

}  // namespace diorama::assets
