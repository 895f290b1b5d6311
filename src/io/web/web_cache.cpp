#include "io/web/web_cache.h"

#include <sodium.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "io/files.h"

// A file is the digest of all the rest, the members of an `Entry` and the body, each on a line.
namespace diorama::io {
namespace {

namespace fs = std::filesystem;

/// Holds the layout's version, so a later layout never meets these files.
constexpr std::string_view extension = ".web2";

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

/// Whether a member of a query says who may have the file, and not which file it is.
bool is_signature(std::string_view member) {
  constexpr auto names = std::to_array<std::string_view>(
      {"signature", "sig", "token", "expires", "policy", "key-pair-id", "awsaccesskeyid",
       "googleaccessid", "se", "st", "skt", "ske"});
  const std::string name = lower_case(member.substr(0, member.find('=')));
  return name.starts_with("x-amz-") || name.starts_with("x-goog-") ||
         std::ranges::contains(names, name);
}

/// The same for all URLs at which these validators mean the same file. Only an entity tag is
/// trusted under another signature, since any two files may have one date.
std::string identity_of(const Url& url, const Validators& validators) {
  std::string all = url.shown();
  for (const auto member : std::views::split(url.query, '&')) {
    if (validators.tag.empty() || !is_signature(std::string_view(member))) {
      all.append("&").append(std::string_view(member));
    }
  }
  return digest_of(bytes_of(all));
}

/// "Not modified since" is also said of a file that was rolled back to an older one.
bool has_same_date(const Url& url, const Response& kept, const Response& answer,
                   const SourceOptions& options) {
  if (!answer.validators.modified.empty()) {
    return answer.validators.modified == kept.validators.modified;
  }
  const Result<Response> head = download(url, {}, options, Method::head);
  return head && head->status == 200 && head->validators.modified == kept.validators.modified &&
         (head->length < 0 || head->length == kept.length);
}

}  // namespace

struct WebCache::Entry {
  std::string asked;  ///< The identities of the URL before and after redirects.
  std::string reached;
  Response response;
};

WebCache::WebCache(const WebOptions& options)
    : folder_(options.cache_folder.value_or(usual_folder())) {
  if (sodium_init() < 0) {
    folder_.clear();
  }
  std::error_code ignored;
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored)) {
    if (entry.path().extension().string().starts_with(".web")) {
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

fs::path WebCache::file_for(Url url) const {
  // One copy for each path, so that a link that is signed anew does not add another.
  url.query.clear();
  return folder_ / digest_of(bytes_of(url.text())).append(extension);
}

std::optional<WebCache::Entry> WebCache::find(const Url& url) const {
  const Bytes file = folder_.empty() ? Bytes() : read_file(file_for(url)).value_or(Bytes());
  ByteView rest = file;
  if (const std::string digest = take_line(rest); digest != digest_of(rest)) {
    return std::nullopt;
  }
  Entry entry{take_line(rest),
              take_line(rest),
              {.status = 200,
               .validators = {take_line(rest), take_line(rest)},
               .file_name = take_line(rest),
               .length = std::strtoll(take_line(rest).c_str(), nullptr, 10)}};
  if (entry.asked != identity_of(url, entry.response.validators)) {
    return std::nullopt;
  }
  std::error_code ignored;
  fs::last_write_time(file_for(url), fs::file_time_type::clock::now(), ignored);
  entry.response.body.assign(rest.begin(), rest.end());
  return entry;
}

void WebCache::keep(const Url& url, const Response& response) const {
  const Validators& validators = response.validators;
  if (folder_.empty() || response.status != 200 || response.is_page || !response.may_store ||
      (validators.tag.empty() && validators.modified.empty())) {
    return;
  }
  Bytes file;
  append(file, bytes_of(text("{}\n{}\n{}\n{}\n{}\n{}\n", identity_of(url, validators),
                             identity_of(response.from, validators), validators.tag,
                             validators.modified, response.file_name, response.length)));
  append(file, response.body);
  const std::string digest = digest_of(file) + "\n";
  file.insert(file.begin(), digest.begin(), digest.end());
  std::ignore = write_file(file_for(url), file);
}

Result<Response> WebCache::fetch(const Url& url, const SourceOptions& options) const {
  std::optional<Entry> kept = find(url);
  Response response =
      DIORAMA_TRY(download(url, kept ? kept->response.validators : Validators(), options));
  if (kept && response.status == 304) {
    Response& copy = kept->response;
    if (kept->reached == identity_of(response.from, copy.validators) &&
        (!copy.validators.tag.empty() || has_same_date(url, copy, response, options))) {
      copy.from = response.from;
      return std::move(copy);
    }
    response = DIORAMA_TRY(download(url, {}, options));
  }
  keep(url, response);
  return response;
}

}  // namespace diorama::io
