#include <filesystem>

#include "assets/gltf/gltf.h"
#include "support/server.h"
#include "support/test.h"

namespace diorama::test {
namespace {

/// Treats the place's file so the first `times`.
Server::Policy at_first(int times, const Treatment& treatment) {
  return [=](const std::string& path, int before) {
    return path == "/my place.spz" && before < times ? treatment : Treatment();
  };
}

class Web : public testing::Test {
 protected:
  Web() {
    write_place(500);
    std::string things;
    for (int thing = 0; thing < 6; ++thing) {
      site.write(text("{}.glb", thing), must(assets::encode_glb(textured_cube(16, thing))));
      things += text(R"({{"id": "{0}", "placement": {{"position": [{0}, 0, 3]}}, "size": [1, 1, 1],
                         "forms": {{"mesh": {{"file": "{0}.glb"}}}}}},)",
                     thing);
    }
    site.write("world.json", text(R"({{"version": 1, "id": "far", "things": [{}],
        "place": {{"forms": {{"splat": {{"file": "my place.spz"}}}}}}}})",
                                  things));
  }

  void write_place(size_t points) const {
    site.write("my place.spz",
               assets::encode_spz(random_splats(points, {vec3(-1), vec3(1)}, 0.1F)));
  }

  /// The points of the place.
  Result<size_t> load(const std::string& address, WebOptions web = {},
                      LoadLimits limits = {}) const {
    web.cache_folder = cache.path();
    return headless_engine({.limits = limits, .web = web}).load(address).transform([](World world) {
      return must(world.asset("far.place.splat")).points();
    });
  }

  Folder site;
  Folder cache;
};

TEST_F(Web, ServesAWorldByItsFolderOrItsRecord) {
  const Server server(site.path());
  for (const char* ending : {"", "/", "/world.json", "/world.json?token=1"}) {
    EXPECT_EQ(must(load(server.url() + ending)), 500);
  }
}

TEST_F(Web, FilesComeSideBySideFromASlowServer) {
  const Server server(site.path(),
                      [](const std::string&, int) { return Treatment{.pause_milliseconds = 300}; });
  EXPECT_EQ(must(load(server.url(), {.connections = 4})), 500);
  EXPECT_GT(server.most_at_once(), 2);
  EXPECT_LE(server.most_at_once(), 4);
}

TEST_F(Web, DroppedConnectionsAndServerErrorsAreTriedAgain) {
  for (const Treatment& fault : {Treatment{.drop = true}, Treatment{.status = 500}}) {
    std::filesystem::remove_all(cache.path());
    const Server server(site.path(), at_first(2, fault));
    EXPECT_EQ(must(load(server.url())), 500);
    EXPECT_EQ(server.answers("/my place.spz").size(), 3);
  }
}

TEST_F(Web, RetriesEnd) {
  const Server server(site.path(), at_first(99, {.status = 500}));
  EXPECT_TRUE(fails_with(load(server.url(), {.retries = 2}),
                         "place.spz: cannot be fetched: the server answered HTTP 500"));
  EXPECT_EQ(server.answers("/my place.spz").size(), 3);
}

TEST_F(Web, AMissingFileIsNamedAndAskedForOnce) {
  const Server server(site.path(), at_first(99, {.status = 404}));
  EXPECT_TRUE(fails_with(load(server.url() + "?token=secret"),
                         "place.spz: there is no such file (HTTP 404)"));
  EXPECT_EQ(server.answers("/my place.spz").size(), 1);
}

TEST_F(Web, ASilentServerTimesOut) {
  const Server server(site.path(), at_first(1, {.pause_milliseconds = 5000}));
  EXPECT_TRUE(fails_with(load(server.url(), {.retries = 0, .patience = 1}), "Timeout"));
}

TEST_F(Web, RedirectsAreFollowedButNotRoundACircleOrOntoTheDisk) {
  site.write("moved.spz", assets::encode_spz(random_splats(7, {vec3(0), vec3(1)}, 1)));
  EXPECT_EQ(must(load(Server(site.path(), at_first(1, {.redirect = "/moved.spz"})).url())), 7);
  EXPECT_TRUE(fails_with(
      load(Server(site.path(), at_first(99, {.redirect = "/my%20place.spz"})).url()), "redirects"));
  EXPECT_TRUE(fails_with(
      load(Server(site.path(), at_first(1, {.redirect = "file://" + site / "moved.spz"})).url()),
      "protocol"));
}

TEST_F(Web, AFileOverTheLimitIsRefused) {
  write_place(20'000);
  const Server server(site.path());
  EXPECT_TRUE(fails_with(load(server.url(), {}, {.source_bytes = 100'000}), "limit 100000"));
}

TEST_F(Web, TheCacheIsRevalidatedAndNeverStale) {
  const Server server(site.path());
  must(load(server.url()));
  EXPECT_EQ(must(load(server.url())), 500);
  write_place(600);
  EXPECT_EQ(must(load(server.url())), 600);
  EXPECT_EQ(server.answers("/my place.spz"), (std::vector{200, 304, 200}));
}

TEST_F(Web, ADamagedCacheIsOnlyAMiss) {
  const Server server(site.path());
  must(load(server.url()));
  for (const auto& entry : std::filesystem::directory_iterator(cache.path())) {
    std::filesystem::resize_file(entry.path(), entry.file_size() - 9);
  }
  EXPECT_EQ(must(load(server.url())), 500);
  EXPECT_EQ(server.answers("/my place.spz"), (std::vector{200, 200}));
}

}  // namespace
}  // namespace diorama::test
