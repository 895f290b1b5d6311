#include "support/server.h"

#include <httplib.h>

#include "io/files.h"

namespace diorama::test {

struct Server::State {
  void answer(const httplib::Request& request, httplib::Response& response) {
    std::unique_lock lock(mutex);
    const Treatment treatment = policy ? policy(request.path, asked[request.path]++) : Treatment();
    most_at_once = std::max(most_at_once, ++at_once);
    targets.push_back(request.target);
    lock.unlock();
    std::this_thread::sleep_for(std::chrono::milliseconds(treatment.pause_milliseconds));
    response.headers.insert(treatment.headers.begin(), treatment.headers.end());
    if (!treatment.redirect.empty()) {
      response.set_redirect(treatment.redirect);
    } else if (treatment.status != 0) {
      response.status = treatment.status;
    } else {
      send_file(request, response, treatment);
    }
    lock.lock();
    --at_once;
    answers[request.path].push_back(response.status);
  }

  void send_file(const httplib::Request& request, httplib::Response& response,
                 const Treatment& treatment) const {
    const std::string path = treatment.file.empty() ? request.path : treatment.file;
    const Result<Bytes> file = io::read_file(folder + path);
    if (!file) {
      response.status = 404;
      return;
    }
    const std::string tag = text("\"{}\"", hash_bytes(*file));
    response.set_header("ETag", tag);
    response.status = request.get_header_value("If-None-Match") == tag ? 304 : 200;
    if (response.status == 200) {
      response.set_content_provider(
          file->size(), path.ends_with(".html") ? "text/html" : "application/octet-stream",
          [body = std::string(text_of(*file)), drop = treatment.drop](size_t, size_t size,
                                                                      httplib::DataSink& sink) {
            return sink.write(body.data(), drop ? size / 2 : size) && !drop;
          });
    }
  }

  std::string folder;
  Policy policy;
  std::mutex mutex;
  std::map<std::string, int> asked;
  std::map<std::string, std::vector<int>> answers;
  std::vector<std::string> targets;
  int at_once = 0;
  int most_at_once = 0;
  int port = 0;
  httplib::Server server;
  std::jthread listener;
};

Server::Server(const std::string& folder, Policy policy)
    : state_(std::make_unique<State>(folder, std::move(policy))) {
  State& state = *state_;
  state.server.set_keep_alive_timeout(1);
  state.server.Get(".*", std::bind_front(&State::answer, &state));
  state.port = state.server.bind_to_any_port("127.0.0.1");
  state.listener = std::jthread([&state] { state.server.listen_after_bind(); });
  state.server.wait_until_ready();
}

Server::~Server() {
  state_->server.stop();
}

std::string Server::url() const {
  return text("http://127.0.0.1:{}", state_->port);
}

std::vector<int> Server::answers(const std::string& path) const {
  const std::scoped_lock lock(state_->mutex);
  return state_->answers[path];
}

std::vector<std::string> Server::targets() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->targets;
}

int Server::most_at_once() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->most_at_once;
}

}  // namespace diorama::test
