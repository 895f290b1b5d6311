#pragma once

#include <diorama/picture.h>

#include <map>

#include "assets/sound.h"
#include "io/source.h"

namespace diorama::engine {

/// The pictures and sounds that game code names. Each is read when it is first needed.
class Media {
 public:
  using Locate = std::function<Result<io::Location>(const std::string& name)>;

  explicit Media(Locate locate) : locate_(std::move(locate)) {}

  Result<std::shared_ptr<const Picture>> picture(const std::string& name);
  Result<std::shared_ptr<const assets::Sound>> sound(const std::string& name, bool mono);
  /// For when names may have come to mean other files.
  void forget();

 private:
  Locate locate_;
  std::map<std::string, std::shared_ptr<const Picture>> pictures_;
  std::map<std::pair<std::string, bool>, std::shared_ptr<const assets::Sound>> sounds_;
};

}  // namespace diorama::engine
