#include "assets/ply_table.h"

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

Result<> add_column(std::string_view line, bool ascii, PlyTable& table) {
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
  const std::string_view type = next_word(line);
  table.has_lists |= type == "list";
  for (const auto& [name, other_name, kind, width] : types) {
    if ((type == name || type == other_name) && table.columns.size() < most_columns) {
      // Text is parsed into doubles, which hold every type.
      table.columns.push_back({std::string(next_word(line)), ascii ? 'f' : kind,
                               ascii ? sizeof(double) : width, table.stride});
      table.stride += table.columns.back().width;
      return {};
    }
  }
  return type == "list" ? Result<>() : fail("has a property of the type \"{}\", or too many", type);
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
  std::string_view rest = text_of(file);
  rest = without_mark(rest);
  if (next_word(rest) != "ply") {
    return fail("is not a PLY file");
  }
  PlyFile ply;
  const bool ascii = DIORAMA_TRY(read_header(rest, ply));
  ply.tables.erase(std::ranges::find_if(ply.tables, &PlyTable::has_lists), ply.tables.end());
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
  return ply;
}

}  // namespace diorama::assets
