#include "io/web_cache.h"

#include <sodium.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "io/files.h"

// A file is four parts with a line break between them: the digest of the other three, the ETag,
// the Last-Modified date and the body.
namespace diorama::io {
namespace {

namespace fs = std::filesystem;

/// Holds the layout's version, so a later layout never meets these files.
constexpr std::string_view extension = ".web1";

std::string digest_of(ByteView bytes) {
  std::array<uint8_t, crypto_generichash_BYTES> hash{};
  crypto_generichash(hash.data(), hash.size(), bytes.data(), bytes.size(), nullptr, 0);
  std::array<char, 2 * hash.size() + 1> hex{};
  return sodium_bin2hex(hex.data(), hex.size(), hash.data(), hash.size());
}

fs::path usual_folder() {
  const fs::path caches = cache_folder();
  return caches.empty() ? caches : caches / "web";
}

std::string take_line(ByteView& bytes) {
  const std::string line(bytes.begin(), std::ranges::find(bytes, '\n'));
  bytes = bytes.subspan(std::min(line.size() + 1, bytes.size()));
  return line;
}

}  // namespace

WebCache::WebCache(const WebOptions& options)
    : folder_(options.cache_folder.value_or(usual_folder())) {
  if (sodium_init() < 0) {
    folder_.clear();
  }
  std::error_code ignored;
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored)) {
    if (entry.path().extension() == extension) {
      files.emplace_back(entry.last_write_time(ignored), entry.path());
    }
  }
  std::ranges::sort(files, std::greater());
  size_t bytes = 0;
  for (const fs::path& file : files | std::views::values) {
    bytes += fs::file_size(file, ignored);
    if (bytes > options.cache_bytes) {
      fs::remove(file, ignored);
    }
  }
}

fs::path WebCache::file_for(const std::string& url) const {
  return folder_ / digest_of(bytes_of(url)).append(extension);
}

std::optional<Response> WebCache::find(const std::string& url) const {
  const Bytes file = folder_.empty() ? Bytes() : read_file(file_for(url)).value_or(Bytes());
  ByteView rest = file;
  if (const std::string digest = take_line(rest); digest != digest_of(rest)) {
    return std::nullopt;
  }
  std::error_code ignored;
  fs::last_write_time(file_for(url), fs::file_time_type::clock::now(), ignored);
  Response response{.status = 200, .validators = {take_line(rest), take_line(rest)}};
  response.body.assign(rest.begin(), rest.end());
  return response;
}

void WebCache::keep(const std::string& url, const Response& response) const {
  const auto& [tag, modified] = response.validators;
  if (folder_.empty() || !response.may_store || (tag.empty() && modified.empty())) {
    return;
  }
  Bytes file;
  append(file, bytes_of(text("{}\n{}\n", tag, modified)));
  append(file, response.body);
  const std::string digest = digest_of(file) + "\n";
  file.insert(file.begin(), digest.begin(), digest.end());
  std::ignore = write_file(file_for(url), file);
}

}  // namespace diorama::io
