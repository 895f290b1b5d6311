#include <algorithm>
#include <filesystem>
#include <future>
#include <map>

#include "core/workers.h"
#include "io/files.h"
#include "io/source.h"
#include "io/web/web_cache.h"

namespace diorama::io {
namespace {

bool is_absent(const Response& response) {
  // Object stores answer 403 for a missing file when their listing is private.
  return response.status == 404 || response.status == 410 || response.status == 403 ||
         (response.status == 200 && response.is_page);
}

/// A file beside the one at `url`. Some object stores escape the slashes within a file's name.
Url sibling_of(Url url, const std::string& path) {
  constexpr std::string_view escaped_slash = "%2f";
  const size_t name = url.path.rfind('/') + 1;
  const size_t inner = lower_case(url.path).rfind(escaped_slash);
  const bool escapes = inner != std::string::npos && inner >= name;
  url.path.resize(escapes ? inner + escaped_slash.size() : name);
  url.path += escaped_path(path, escapes ? "%2F" : "/");
  return url;
}

/// Where the first file that came, which names the others, was redirected to.
struct Move {
  /// Its files are relative to where it came from (RFC 3986, section 5.1.3).
  [[nodiscard]] Url url_of(const std::string& path) const {
    return with_query(sibling_of(to, std::filesystem::path(path).lexically_relative(
                                         std::filesystem::path(record).parent_path())));
  }
  /// A query may be a secret, so it goes to no other host.
  [[nodiscard]] Url with_query(Url url) const {
    url.query = to.query.empty() && to.host == from.host ? from.query : to.query;
    return url;
  }
  /// A host that redirects each file to a signed or nameless copy keeps no folder there.
  [[nodiscard]] bool may_be_alone() const {
    return !to.query.empty() || to.file_name() != from.file_name();
  }

  std::string record;
  Url from;
  Url to;
};

class WebSource final : public Source {
 public:
  /// `url` is that of `file`, or with no file of the folder.
  WebSource(Url url, std::string file, WebCache cache, const SourceOptions& options)
      : url_(std::move(url)),
        file_(std::move(file)),
        options_(options),
        cache_(std::move(cache)),
        connections_(std::max(1U, options.web.connections)) {}

  /// The read that follows finds it here.
  void keep_for_read(const std::string& path, Result<Response> response) const {
    waiting_bytes_ += response ? response->body.size() : 0;
    note_arrival(path, response);
    std::promise<Fetched> kept;
    kept.set_value(std::move(response));
    const std::scoped_lock lock(mutex_);
    ahead_.emplace(path, kept.get_future());
  }

  bool has(const std::string& path) const override {
    if (!confined_path(path)) {
      return false;
    }
    Result<Response> response = take(path);
    // Other faults count as a file, so that reading it reports them.
    const bool absent = response.transform(is_absent).value_or(false);
    keep_for_read(path, std::move(response));
    return !absent;
  }

  void prefetch(const std::string& path) const override {
    const std::scoped_lock lock(mutex_);
    if (!ahead_.contains(path)) {
      ahead_.emplace(path, start(path, true));
    }
  }

  std::string name_of(const std::string& path) const override { return url_of(path).shown(); }

  std::string address_of(const std::string& path) const override {
    const std::scoped_lock lock(mutex_);
    return (move_ && move_->record == path ? move_->to : url_of(path)).text();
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
    if (response.is_page && !extension_of(path).starts_with(".htm")) {
      return fail("there is no such file: the server answers with a web page");
    }
    DIORAMA_TRY(admit(response.body.size()));
    return std::move(response.body);
  }

 private:
  /// Empty for a file that was to be fetched ahead when there was no room to keep it.
  using Fetched = std::optional<Result<Response>>;

  Url url_of(const std::string& path) const {
    return path == file_ ? url_ : sibling_of(url_, path);
  }

  void note_arrival(const std::string& path, const Result<Response>& response) const {
    const std::scoped_lock lock(mutex_);
    if (!move_ && response && response->status == 200 && !response->is_page) {
      move_ = {path, url_of(path), response->from};
    }
  }

  Result<Response> ask(const std::string& given) const {
    const std::string path = DIORAMA_TRY(confined_path(given));
    std::unique_lock lock(mutex_);
    const std::optional<Move> move = move_;
    lock.unlock();
    if (move && move->to != move->from && path != move->record) {
      Result<Response> moved = cache_.fetch(move->url_of(path), options_);
      if (!move->may_be_alone() || (moved && moved->status == 200 && !moved->is_page)) {
        return moved;
      }
    }
    Result<Response> response = cache_.fetch(url_of(path), options_);
    note_arrival(path, response);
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
  std::string file_;
  SourceOptions options_;
  WebCache cache_;
  mutable std::mutex mutex_;
  mutable std::optional<Move> move_;
  mutable std::map<std::string, std::future<Fetched>> ahead_;
  mutable std::atomic<size_t> waiting_bytes_ = 0;  ///< Fetched and not yet read.
  /// Threads of its own, so that waiting for the network takes no core from decoding. Last, so
  /// that they have ended before the rest goes.
  mutable Workers connections_;
};

/// The folder that a URL names, given where asking for it led.
Url folder_at(Url asked, const Url& reached) {
  // A host's front page is where many send all that they do not know.
  if (reached.path.ends_with('/') && reached.path != "/" && reached.path != asked.path + "/") {
    return Move{.from = asked, .to = reached}.with_query(reached);
  }
  asked.path += '/';
  return asked;
}

/// What to call the file that a URL with no telling extension gave. Empty if it is a folder.
std::string name_for(const Url& url, const Response& response) {
  if (response.status != 200 || response.is_page || response.from.path.ends_with('/')) {
    return "";
  }
  for (const std::string& name : {response.file_name, response.from.file_name()}) {
    if (has_world_extension(name)) {
      return name;
    }
  }
  return name_by_content(url.file_name(), response.body);
}

}  // namespace

Result<Location> locate_on_web(const std::string& address, const SourceOptions& options) {
  Url url = DIORAMA_TRY(Url::parse(address));
  WebCache cache(options.web);
  std::string file = url.file_name();
  std::optional<Response> probed;
  if (!file.empty() && !has_world_extension(file)) {
    // A host may fail to answer for a folder, and still serve its files.
    probed = cache.fetch(url, options).value_or(Response{.from = url});
    file = name_for(url, *probed);
    url = file.empty() ? folder_at(url, probed->from) : url;
  }
  const auto source = std::make_shared<WebSource>(std::move(url), file, std::move(cache), options);
  if (probed && !file.empty()) {
    source->keep_for_read(file, *std::move(probed));
  }
  return Location{source, file};
}

}  // namespace diorama::io
