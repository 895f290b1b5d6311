#include "io/web_source.h"

#include <curl/curl.h>

#include <algorithm>
#include <future>
#include <map>

#include "core/workers.h"
#include "io/files.h"
#include "io/web_cache.h"

namespace diorama::io {
namespace {

using Url = std::unique_ptr<CURLU, decltype(&curl_url_cleanup)>;

std::string part_of(const Url& url, CURLUPart part, unsigned flags = 0) {
  char* found = nullptr;
  const std::string value = curl_url_get(url.get(), part, &found, flags) == CURLUE_OK ? found : "";
  curl_free(found);
  return value;
}

bool is_absent(const Response& response) {
  // Object stores answer 403 for a missing file when their listing is private.
  return response.status == 404 || response.status == 410 || response.status == 403;
}

class WebSource final : public Source {
 public:
  /// `folder` is the decoded path of the root, ending in a slash.
  WebSource(Url url, std::string folder, const SourceOptions& options)
      : url_(std::move(url)),
        folder_(std::move(folder)),
        options_(options),
        cache_(options.web),
        connections_(std::max(1U, options.web.connections)) {}

  bool has(const std::string& path) const override {
    if (!confined_path(path)) {
      return false;
    }
    Result<Response> response = take(path);
    // Other faults count as a file, so that reading it reports them.
    const bool absent = response.transform(is_absent).value_or(false);
    // The read that follows finds it here.
    waiting_bytes_ += response ? response->body.size() : 0;
    std::promise<Fetched> kept;
    kept.set_value(std::move(response));
    const std::scoped_lock lock(mutex_);
    ahead_.emplace(path, kept.get_future());
    return !absent;
  }

  void prefetch(const std::string& path) const override {
    const std::scoped_lock lock(mutex_);
    if (!ahead_.contains(path)) {
      ahead_.emplace(path, start(path, true));
    }
  }

  std::string name_of(const std::string& path) const override {
    // Without the parts that may be secret.
    const Url url = url_of(path);
    for (const CURLUPart part : {CURLUPART_USER, CURLUPART_PASSWORD, CURLUPART_QUERY}) {
      curl_url_set(url.get(), part, nullptr, 0);
    }
    return part_of(url, CURLUPART_URL);
  }

 protected:
  /// The size is known only once the file has come, within `largest_download`.
  Result<Bytes> fetch(const std::string& path, Problems& /*warnings*/,
                      const Admit& admit) const override {
    Response response = DIORAMA_TRY(take(path));
    if (response.status == 404 || response.status == 410) {
      return fail("there is no such file (HTTP {})", response.status);
    }
    if (response.status != 200) {
      return fail("cannot be fetched: the server answered HTTP {}", response.status);
    }
    DIORAMA_TRY(admit(response.body.size()));
    return std::move(response.body);
  }

 private:
  /// Empty for a file that was to be fetched ahead when there was no room to keep it.
  using Fetched = std::optional<Result<Response>>;

  Url url_of(const std::string& path) const {
    Url url(curl_url_dup(url_.get()), curl_url_cleanup);
    curl_url_set(url.get(), CURLUPART_PATH, (folder_ + path).c_str(), CURLU_URLENCODE);
    return url;
  }

  Result<Response> ask(const std::string& path) const {
    const std::string url = part_of(url_of(DIORAMA_TRY(confined_path(path))), CURLUPART_URL);
    std::optional<Response> kept = cache_.find(url);
    Response response =
        DIORAMA_TRY(download(url, kept ? kept->validators : Validators(), options_));
    if (kept && response.status == 304) {
      return *std::move(kept);
    }
    if (response.status == 200) {
      cache_.keep(url, response);
    }
    return response;
  }

  std::future<Fetched> start(const std::string& path, bool ahead) const {
    std::packaged_task<Fetched()> task([this, path, ahead]() -> Fetched {
      if (ahead && waiting_bytes_ > options_.largest_download) {
        return std::nullopt;
      }
      Result<Response> response = ask(path);
      waiting_bytes_ += response ? response->body.size() : 0;
      return response;
    });
    std::future<Fetched> fetched = task.get_future();
    connections_.submit(std::move(task));
    return fetched;
  }

  Result<Response> take(const std::string& path) const {
    std::unique_lock lock(mutex_);
    auto started = ahead_.extract(path);
    lock.unlock();
    Fetched fetched = started ? started.mapped().get() : std::nullopt;
    while (!fetched) {
      fetched = start(path, false).get();
    }
    waiting_bytes_ -= *fetched ? (*fetched)->body.size() : 0;
    return *std::move(fetched);
  }

  Url url_;
  std::string folder_;
  SourceOptions options_;
  WebCache cache_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::future<Fetched>> ahead_;
  mutable std::atomic<size_t> waiting_bytes_ = 0;  ///< Fetched and not yet read.
  /// Threads of its own, so that waiting for the network takes no core from decoding. Last, so
  /// that they have ended before the rest goes.
  mutable Workers connections_;
};

}  // namespace

Result<Location> locate_on_web(const std::string& url, const SourceOptions& options) {
  Url parsed(curl_url(), curl_url_cleanup);
  if (const CURLUcode code =
          curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), CURLU_ALLOW_SPACE);
      code != CURLUE_OK) {
    return fail("is not a valid URL: {}", curl_url_strerror(code));
  }
  curl_url_set(parsed.get(), CURLUPART_FRAGMENT, nullptr, 0);
  std::string path = part_of(parsed, CURLUPART_PATH, CURLU_URLDECODE);
  const std::string extension = extension_of(path);
  std::string file;
  if (extension.size() > 1 &&
      extension.find_first_not_of(".3abcdefghijklmnopqrstuvwxyz") == std::string::npos) {
    file = path.substr(path.rfind('/') + 1);
    path.resize(path.size() - file.size());
  }
  path += path.ends_with('/') ? "" : "/";
  return Location{std::make_shared<WebSource>(std::move(parsed), std::move(path), options), file};
}

std::string unescaped(std::string_view uri) {
  int length = 0;
  const std::unique_ptr<char, void (*)(void*)> plain(
      curl_easy_unescape(nullptr, std::string(uri).c_str(), 0, &length), curl_free);
  return {plain.get(), static_cast<size_t>(length)};
}

}  // namespace diorama::io
