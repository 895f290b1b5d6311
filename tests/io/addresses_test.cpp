#include <algorithm>
#include <filesystem>

#include "support/inputs/level.h"
#include "support/process.h"
#include "support/server.h"
#include "support/test.h"

namespace diorama::test {
namespace {

namespace fs = std::filesystem;

/// How real hosts name, move and cache files.
struct Addresses : testing::Test {
  Addresses() {
    write_scan("scans/room.spz", 7);
    site.write("scans/world.json",
               R"({"version": 1, "id": "a", "place": {"forms": {"splat": {"file": "room.spz"}}}})");
  }

  std::string write_scan(const std::string& name, size_t points) const {
    return site.write(name, assets::encode_spz(random_splats(points, {vec3(0), vec3(1)}, 0.1F)));
  }

  size_t points_at(const std::string& address) const {
    Engine engine = headless_engine({.web = {.cache_folder = cache.path()}});
    return must(summarise(engine, address)).points;
  }

  Folder site;
  Folder cache;
};

TEST_F(Addresses, GoOutAsTheyWereGiven) {
  const Server server(site.path());
  EXPECT_EQ(points_at(server.url() + "/scans%2Fworld.json?alt=media"), 7);
  EXPECT_EQ(server.targets(), (std::vector<std::string>{"/scans%2Fworld.json?alt=media",
                                                        "/scans%2Froom.spz?alt=media"}));
  EXPECT_EQ(points_at(server.url() + "/scans%2Froom.spz?key=%3d a"), 7);
  EXPECT_EQ(server.targets().back(), "/scans%2Froom.spz?key=%3d%20a");
}

TEST_F(Addresses, OfARecordsFilesFollowItsRedirect) {
  const Server server(site.path(), [](const std::string& path, int) {
    return Treatment{.redirect = path == "/latest/world.json" ? "/scans/world.json" : ""};
  });
  write_scan("latest/room.spz", 3);
  EXPECT_EQ(points_at(server.url() + "/latest/world.json"), 7);
  EXPECT_EQ(points_at(server.url() + "/latest"), 7);
}

TEST_F(Addresses, NeedNoExtension) {
  write_scan("download/8f3a", 5);
  site.write("scans/record", site.read("scans/world.json"));
  const Server server(site.path());
  EXPECT_EQ(points_at(server.url() + "/download/8f3a"), 5);
  EXPECT_EQ(points_at(server.url() + "/scans/record"), 7);
}

TEST_F(Addresses, OfAFolderOpenWhateverTheHostAnswersForTheFolderItself) {
  site.write("listing.json", R"({"files": ["world.json"]})");
  for (const Treatment& answer : {Treatment{.file = "/listing.json"}, Treatment{.redirect = "/"},
                                  Treatment{.redirect = "/scans"}}) {
    const Server server(site.path(), [&](const std::string& path, int) {
      return path == "/scans" ? answer : Treatment{.redirect = path == "/short" ? "/scans/" : ""};
    });
    EXPECT_EQ(points_at(server.url() + "/scans"), 7);
    EXPECT_EQ(points_at(server.url() + "/short"), 7);
  }
}

TEST_F(Addresses, GiveAFileThatWasRolledBackToAnOlderOne) {
  const Listener server(text("python3 -u -m http.server 0 -b 127.0.0.1 -d {}", site.path()));
  for (const auto& [points, age] : {std::pair{9U, 1h}, {4U, 48h}}) {
    fs::last_write_time(write_scan("a.spz", points), fs::file_time_type::clock::now() - age);
    EXPECT_EQ(points_at(text("http://{}/a.spz", server.host())), points);
  }
}

TEST_F(Addresses, AreAskedForAgainWhenTheServerSays) {
  const auto opens = std::chrono::steady_clock::now() + 3s;
  const Server server(site.path(), [&](const std::string&, int) {
    return std::chrono::steady_clock::now() < opens
               ? Treatment{.status = 429, .headers = {{"Retry-After", "3"}}}
               : Treatment();
  });
  EXPECT_EQ(points_at(server.url() + "/scans/room.spz"), 7);
  EXPECT_LE(server.answers("/scans/room.spz").size(), 2);
}

TEST_F(Addresses, AreTrustedByTheCertificatesThatTheEnvironmentNames) {
  const std::string keys = text("-key {0}/key -cert {0}/certificate", cache.path());
  ASSERT_EQ(
      run_shell(text("cd {}; {} req -x509 -newkey ed25519 -nodes -keyout key -out certificate "
                     "-subj /CN=test -addext subjectAltName=IP:127.0.0.1",
                     cache.path(), DIORAMA_OPENSSL))
          .status,
      0);
  const Listener server(
      text("env -C {} {} s_server -WWW -http_server_binmode -accept 127.0.0.1:0 {}", site.path(),
           DIORAMA_OPENSSL, keys));
  const std::string command = text("XDG_CACHE_HOME={} {} info https://{}/scans/room.spz",
                                   cache.path(), program(), server.host());
  EXPECT_TRUE(holds(run_shell(command).messages, "certificate"));
  const Outcome trusting = run_shell(text("SSL_CERT_FILE={} {}", cache / "certificate", command));
  EXPECT_EQ(trusting.status, 0) << trusting.messages;
}

TEST_F(Addresses, OpenOnAHostThatAnswersEveryPathWithAPage) {
  const Level level;
  level.write("", "level");
  level.folder.write("index.html", "<!doctype html><title>App</title>");
  const Server server(level.folder.path(), [&](const std::string& path, int) {
    return Treatment{.file = fs::is_regular_file(level.folder.path() + path) ? "" : "/index.html"};
  });
  EXPECT_EQ(must(headless_engine().load(server.url() + "/level")).description().name, "Test");
}

TEST_F(Addresses, ThatAreSignedAnewShareOneCopyInTheCache) {
  const Server server(site.path());
  for (const char* signature : {"a", "b", "c"}) {
    EXPECT_EQ(points_at(server.url() + "/scans/room.spz?X-Amz-Signature=" + signature), 7);
  }
  EXPECT_EQ(std::ranges::distance(fs::directory_iterator(cache.path())), 1);
  EXPECT_EQ(server.answers("/scans/room.spz"), (std::vector{200, 304, 304}));
}

}  // namespace
}  // namespace diorama::test
