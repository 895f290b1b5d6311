#include "readers.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <ranges>
#include <sstream>

namespace cli {
namespace {

using diorama::Result;

std::unexpected<diorama::Error> needs(const std::string& what) {
  return std::unexpected(diorama::Error{.message = "needs " + what});
}

template <class Number>
std::optional<Number> number_in(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" +"), text.size()));
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  const bool whole = error == std::errc() && end == text.end() && std::isfinite(number);
  return whole ? std::optional(number) : std::nullopt;
}

}  // namespace

Reader into(std::string& value) {
  return [&value](const std::string& text) -> Result<> {
    value = text;
    return {};
  };
}

Reader point(std::function<void(diorama::Vec3)> take) {
  return [take = std::move(take)](const std::string& text) -> Result<> {
    std::vector<float> numbers;
    for (const auto part : std::views::split(text, ',')) {
      numbers.push_back(number_in<float>(std::string_view(part)).value_or(NAN));
    }
    if (numbers.size() != 3 ||
        std::ranges::any_of(numbers, [](float n) { return std::isnan(n); })) {
      return needs("three numbers with commas between them, such as 0,1.6,-2");
    }
    take({numbers[0], numbers[1], numbers[2]});
    return {};
  };
}

Reader box(diorama::Box& corners) {
  return [&corners](const std::string& given) -> diorama::Result<> {
    std::size_t half = given.find(',');
    for (int comma = 1; comma < 3 && half != std::string::npos; ++comma) {
      half = given.find(',', half + 1);
    }
    if (half == std::string::npos ||
        !point([&](diorama::Vec3 at) { corners.min = at; })(given.substr(0, half)) ||
        !point([&](diorama::Vec3 at) { corners.max = at; })(given.substr(half + 1))) {
      return std::unexpected(diorama::Error{"", "", "needs six numbers with commas between them"});
    }
    return {};
  };
}

Reader whole_number(std::size_t least, std::size_t most, std::function<void(std::size_t)> take) {
  return [least, most, take = std::move(take)](const std::string& text) -> Result<> {
    const std::optional number = number_in<std::size_t>(text);
    if (!number || *number < least || *number > most) {
      return needs("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    }
    take(*number);
    return {};
  };
}

Reader number(float least, float most, std::function<void(float)> take) {
  return [least, most, take = std::move(take)](const std::string& text) -> Result<> {
    const std::optional value = number_in<float>(text);
    if (!value || *value < least || *value > most) {
      return needs((std::ostringstream() << "a number from " << least << " to " << most).str());
    }
    take(*value);
    return {};
  };
}

Reader one_of(std::vector<std::string> words, std::function<void(std::size_t)> take) {
  return [words = std::move(words), take = std::move(take)](const std::string& text) -> Result<> {
    if (const auto found = std::ranges::find(words, text); found != words.end()) {
      take(found - words.begin());
      return {};
    }
    return needs("one of " + std::ranges::to<std::string>(
                                 std::views::join_with(words, std::string_view(", "))));
  };
}

Reader direction(std::optional<diorama::Vec3>& up) {
  return [&up](const std::string& text) {
    const Reader axis =
        one_of({"x", "y", "z", "+x", "+y", "+z", "-x", "-y", "-z"}, [&](std::size_t which) {
          const auto along = [&](std::size_t own) {
            return which % 3 != own ? 0 : std::copysign(1.0F, 5.5F - which);
          };
          up = {along(0), along(1), along(2)};
        });
    if (text.contains(',')) {
      return point([&](diorama::Vec3 given) { up = given; })(text);
    }
    return axis(text).transform_error([](diorama::Error error) {
      error.message += ", or X,Y,Z";
      return error;
    });
  };
}

}  // namespace cli
