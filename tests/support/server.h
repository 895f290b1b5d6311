#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace diorama::test {

/// How the server treats one request.
struct Treatment {
  int status = 0;  ///< In place of the file.
  int pause_milliseconds = 0;
  bool drop = false;  ///< Hangs up half way through the file.
  std::string redirect;
  std::string file;  ///< The path of a file to send in place of the one that was asked for.
  std::map<std::string, std::string> headers;
};

/// Serves a folder on the loopback address, with entity tags.
class Server {
 public:
  /// Gets the path, and how many times it was asked for before.
  using Policy = std::function<Treatment(const std::string&, int)>;

  explicit Server(const std::string& folder, Policy policy = {});
  ~Server();
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  /// With no slash at its end.
  [[nodiscard]] std::string url() const;
  /// The status of each answer so far to a path such as `/world.json`.
  [[nodiscard]] std::vector<int> answers(const std::string& path) const;
  /// The path and query of each request so far, as they were sent.
  [[nodiscard]] std::vector<std::string> targets() const;
  [[nodiscard]] int most_at_once() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace diorama::test
