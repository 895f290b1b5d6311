#include "io/download.h"

#include <curl/curl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <thread>

namespace diorama::io {
namespace {

using namespace std::chrono_literals;

constexpr long most_redirects = 10;
/// Doubled after each retry, up to the longest.
constexpr auto first_pause = 100ms;
constexpr auto longest_pause = 3200ms;

struct Transfer {
  const SourceOptions& options;
  Response response;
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

CURLcode perform(CURL* curl, const std::string& url, const Validators& known, Transfer& transfer) {
  curl_slist* lines = nullptr;
  if (!known.tag.empty()) {
    lines = curl_slist_append(lines, ("If-None-Match: " + known.tag).c_str());
  } else if (!known.modified.empty()) {
    lines = curl_slist_append(lines, ("If-Modified-Since: " + known.modified).c_str());
  }
  const long patience = std::max(1U, transfer.options.web.patience);
  curl_easy_reset(curl);
  // A libcurl that was installed beside Diorama names the certificates of the machine that built
  // it.
  if (const char* own = curl_version_info(CURLVERSION_NOW)->cainfo;
      own != nullptr && access(own, R_OK) != 0) {
    curl_easy_setopt(curl, CURLOPT_CAINFO, nullptr);
    curl_easy_setopt(curl, CURLOPT_CAPATH, "/etc/ssl/certs");
  }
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

  Response& response = transfer.response;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &response.status);
  response.validators = {header(curl, "ETag"), header(curl, "Last-Modified")};
  response.may_store = !lower_case(header(curl, "Cache-Control")).contains("no-store");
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

Result<Response> download(const std::string& url, const Validators& known,
                          const SourceOptions& options) {
  thread_local const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(curl_easy_init(),
                                                                              curl_easy_cleanup);
  auto pause = first_pause;
  for (unsigned tries = 1; curl && !*options.cancelled; ++tries) {
    Transfer transfer{options};
    const CURLcode outcome = perform(curl.get(), url, known, transfer);
    if (transfer.refused_size != 0) {
      return fail(
          "is over the limit on source bytes (DIORAMA_ASYNC_SOURCE_BYTES): requested {} "
          "or more, retained 0, limit {}",
          transfer.refused_size, options.largest_download);
    }
    if (tries <= options.web.retries && may_pass(outcome, transfer.response.status)) {
      std::this_thread::sleep_for(pause);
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
