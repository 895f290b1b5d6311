#include "io/web/download.h"

#include <curl/curl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <thread>

#include "io/files.h"

namespace diorama::io {
namespace {

using namespace std::chrono_literals;

constexpr long most_redirects = 10;
/// Doubled after each retry, up to the longest.
constexpr auto first_pause = 100ms;
constexpr auto longest_pause = 3200ms;
/// A server that asks for a longer wait than this is not tried again.
constexpr auto longest_wait = 60s;

struct Transfer {
  const SourceOptions& options;
  Method method;
  Response response;
  std::chrono::seconds retry_after{};
  size_t refused_size = 0;
};

size_t receive(const char* bytes, size_t /*one*/, size_t size, void* user) noexcept {
  auto& transfer = *static_cast<Transfer*>(user);
  Bytes& body = transfer.response.body;
  if (body.size() + size <= transfer.options.largest_download) {
    try {
      body.insert(body.end(), bytes, bytes + size);
      return size;
    } catch (const std::bad_alloc&) {
      return CURL_WRITEFUNC_ERROR;
    }
  }
  transfer.refused_size = body.size() + size;
  return CURL_WRITEFUNC_ERROR;
}

int is_cancelled(void* user, curl_off_t /*total*/, curl_off_t /*done*/, curl_off_t /*up_total*/,
                 curl_off_t /*up_done*/) {
  return *static_cast<Transfer*>(user)->options.cancelled ? 1 : 0;
}

/// Of the last answer, after redirects.
std::string header(CURL* curl, const char* name) {
  curl_header* found = nullptr;
  return curl_easy_header(curl, name, 0, CURLH_HEADER, -1, &found) == CURLHE_OK ? found->value : "";
}

/// As the `curl` program chooses them.
void choose_certificates(CURL* curl) {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != 0 ? value : nullptr;
  };
  const char* file =
      variable("SSL_CERT_FILE") ? variable("SSL_CERT_FILE") : variable("CURL_CA_BUNDLE");
  const char* folder = variable("SSL_CERT_DIR");
  // A libcurl that was installed beside Diorama names the certificates of the machine that built
  // it.
  const char* own = curl_version_info(CURLVERSION_NOW)->cainfo;
  const bool has_none = own != nullptr && access(own, R_OK) != 0;
  if (file != nullptr || has_none) {
    curl_easy_setopt(curl, CURLOPT_CAINFO, file);
  }
  if (folder != nullptr || (has_none && file == nullptr)) {
    curl_easy_setopt(curl, CURLOPT_CAPATH, folder != nullptr ? folder : "/etc/ssl/certs");
  }
}

/// The `filename` of a Content-Disposition, without any folder.
std::string file_name_in(std::string_view disposition) {
  const std::string_view key =
      disposition.contains("filename=") ? "filename=" : "filename*=UTF-8''";
  const size_t at = disposition.find(key);
  std::string_view name = at != std::string_view::npos ? disposition.substr(at + key.size()) : "";
  name = name.starts_with('"') ? name.substr(1, name.find('"', 1) - 1)
                               : name.substr(0, name.find(';'));
  return std::string(name.substr(name.find_last_of("/\\") + 1));
}

void read_headers(CURL* curl, Transfer& transfer) {
  Response& response = transfer.response;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &response.status);
  curl_easy_getinfo(curl, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &response.length);
  curl_off_t seconds = 0;
  curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &seconds);
  transfer.retry_after = std::chrono::seconds(seconds);
  const char* last = nullptr;
  curl_easy_getinfo(curl, CURLINFO_EFFECTIVE_URL, &last);
  response.from = Url::parse(last != nullptr ? last : "").value_or(Url());
  response.file_name = file_name_in(header(curl, "Content-Disposition"));
  response.is_page = lower_case(header(curl, "Content-Type")).starts_with("text/html") &&
                     extension_by_content(response.body) == ".html";
  response.validators = {header(curl, "ETag"), header(curl, "Last-Modified")};
  // A file that was changed in this very second could change again and keep its date.
  const bool is_too_new =
      response.validators.tag.empty() && response.validators.modified == header(curl, "Date");
  response.may_store =
      !is_too_new && !lower_case(header(curl, "Cache-Control")).contains("no-store");
}

void pause_for(std::chrono::milliseconds time, const CancelFlag& cancelled) {
  for (; time > 0ms && !*cancelled; time -= first_pause) {
    std::this_thread::sleep_for(first_pause);
  }
}

CURLcode perform(CURL* curl, const std::string& url, const Validators& known, Transfer& transfer) {
  curl_slist* lines = nullptr;
  if (!known.tag.empty()) {
    lines = curl_slist_append(lines, ("If-None-Match: " + known.tag).c_str());
  } else if (!known.modified.empty()) {
    lines = curl_slist_append(lines, ("If-Modified-Since: " + known.modified).c_str());
  }
  const long patience = std::max(1U, transfer.options.web.patience);
  curl_easy_reset(curl);
  choose_certificates(curl);
  curl_easy_setopt(curl, CURLOPT_NOBODY, long{transfer.method == Method::head});
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, lines);
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "Diorama");
  curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR,
                   url.starts_with("https") ? "https" : "http,https");
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl, CURLOPT_MAXREDIRS, most_redirects);
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, patience);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, patience);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 64L);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, is_cancelled);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  const CURLcode outcome = curl_easy_perform(curl);
  curl_slist_free_all(lines);
  read_headers(curl, transfer);
  return outcome;
}

bool may_pass(CURLcode outcome, long status) {
  constexpr std::array lost{CURLE_COULDNT_CONNECT,   CURLE_PARTIAL_FILE, CURLE_OPERATION_TIMEDOUT,
                            CURLE_GOT_NOTHING,       CURLE_SEND_ERROR,   CURLE_RECV_ERROR,
                            CURLE_SSL_CONNECT_ERROR, CURLE_HTTP2,        CURLE_HTTP2_STREAM};
  return outcome == CURLE_OK ? status >= 500 || status == 408 || status == 429
                             : std::ranges::contains(lost, outcome);
}

}  // namespace

Result<Response> download(const Url& url, const Validators& known, const SourceOptions& options,
                          Method method) {
  thread_local const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(curl_easy_init(),
                                                                              curl_easy_cleanup);
  auto pause = first_pause;
  for (unsigned tries = 1; curl && !*options.cancelled; ++tries) {
    Transfer transfer{options, method};
    const CURLcode outcome = perform(curl.get(), url.text(), known, transfer);
    if (transfer.refused_size != 0) {
      return fail(
          "is over the limit on source bytes (DIORAMA_ASYNC_SOURCE_BYTES): requested {} "
          "or more, retained 0, limit {}",
          transfer.refused_size, options.largest_download);
    }
    if (tries <= options.web.retries && may_pass(outcome, transfer.response.status)) {
      if (transfer.retry_after > longest_wait) {
        return fail("cannot be fetched: the server answered HTTP {}, and asks to be left for {} s",
                    transfer.response.status, transfer.retry_after.count());
      }
      pause_for(std::max<std::chrono::milliseconds>(pause, transfer.retry_after),
                options.cancelled);
      pause = std::min(2 * pause, longest_pause);
    } else if (outcome == CURLE_OK) {
      return std::move(transfer.response);
    } else {
      return fail("cannot be fetched: {}", curl_easy_strerror(outcome));
    }
  }
  return fail("was not fetched: {}", curl ? "the load was cancelled" : "libcurl cannot start");
}

}  // namespace diorama::io
