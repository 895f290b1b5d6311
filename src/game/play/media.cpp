#include "game/play/media.h"

#include "assets/images/image.h"

namespace diorama::engine {
namespace {

template <class Decode, class Value = std::invoke_result_t<Decode, Bytes>::value_type>
Result<std::shared_ptr<const Value>> decoded(const Result<io::Location>& found, Decode decode) {
  const auto [source, file] = DIORAMA_TRY(found);
  Problems warnings;
  return std::make_shared<Value>(
      DIORAMA_TRY(in_file(source->name_of(file), source->read(file, warnings).and_then(decode))));
}

}  // namespace

Result<std::shared_ptr<const Picture>> Media::picture(const std::string& name) {
  if (!pictures_.contains(name)) {
    const auto decode = [](const Bytes& file) { return assets::decode_image(file); };
    pictures_.emplace(name, DIORAMA_TRY(decoded(locate_(name), decode)));
  }
  return pictures_[name];
}

Result<std::shared_ptr<const assets::Sound>> Media::sound(const std::string& name, bool mono) {
  if (!sounds_.contains({name, mono})) {
    const auto decode = [mono](Bytes file) { return assets::load_sound(std::move(file), mono); };
    sounds_.emplace(std::pair(name, mono), DIORAMA_TRY(decoded(locate_(name), decode)));
  }
  return sounds_[{name, mono}];
}

void Media::forget() {
  pictures_.clear();
  sounds_.clear();
}

}  // namespace diorama::engine
