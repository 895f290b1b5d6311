#include "io/web/url.h"

#include <curl/curl.h>

#include <memory>
#include <ranges>

#include "core/text.h"

namespace diorama::io {
namespace {

using Held = std::unique_ptr<char, void (*)(void*)>;

/// curl's own escaping would also change the case of the escapes that are there, which a signature
/// may cover.
std::string sendable(std::string_view url) {
  std::string all;
  for (const char letter : url) {
    const auto byte = static_cast<uint8_t>(letter);
    all += byte == ' ' || byte >= 0x80 ? text("%{:02X}", byte) : std::string(1, letter);
  }
  return all;
}

/// Each text is taken relative to the one before it.
Result<Url> parse_in_turn(std::initializer_list<std::string> texts) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> url(curl_url(), curl_url_cleanup);
  for (const std::string& text : texts) {
    if (const CURLUcode code = curl_url_set(url.get(), CURLUPART_URL, sendable(text).c_str(), 0);
        code != CURLUE_OK) {
      return fail("is not a valid URL: {}", curl_url_strerror(code));
    }
  }
  const auto part = [&](CURLUPart which, const std::string& before = "") {
    char* found = nullptr;
    const CURLUcode code = curl_url_get(url.get(), which, &found, 0);
    const Held held(found, curl_free);
    return code == CURLUE_OK ? before + found : "";
  };
  const std::string login = part(CURLUPART_USER) + part(CURLUPART_PASSWORD, ":");
  return Url{part(CURLUPART_SCHEME), login.empty() ? "" : login + "@",
             part(CURLUPART_HOST) + part(CURLUPART_PORT, ":"), part(CURLUPART_PATH),
             part(CURLUPART_QUERY)};
}

}  // namespace

Result<Url> Url::parse(const std::string& text) {
  return parse_in_turn({text});
}

Result<Url> Url::resolve(const std::string& reference) const {
  return parse_in_turn({text(), reference});
}

std::string Url::text() const {
  return scheme + "://" + login + host + path + (query.empty() ? "" : "?" + query);
}

std::string Url::file_name() const {
  const std::string plain = unescaped(path);
  return plain.substr(plain.rfind('/') + 1);
}

std::string escaped_path(std::string_view path, std::string_view separator) {
  std::string all;
  for (const auto name : std::views::split(path, '/')) {
    const Held escaped(curl_easy_escape(nullptr, std::string(std::string_view(name)).c_str(), 0),
                       curl_free);
    all.append(name.begin() == path.begin() ? "" : separator).append(escaped.get());
  }
  return all;
}

std::string unescaped(std::string_view uri) {
  int length = 0;
  const Held plain(curl_easy_unescape(nullptr, std::string(uri).c_str(), 0, &length), curl_free);
  return {plain.get(), static_cast<size_t>(length)};
}

}  // namespace diorama::io
