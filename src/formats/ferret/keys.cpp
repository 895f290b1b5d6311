#include "formats/ferret/keys.h"

#include <sodium.h>

#include <algorithm>
#include <filesystem>
#include <locale>

#include "io/files.h"

namespace diorama::formats::ferret {

namespace {

// A key's file is one of these words, a space, and 32 bytes in hexadecimal.
constexpr std::string_view private_word = "diorama-private-key-1";
constexpr std::string_view public_word = "diorama-public-key-1";
constexpr std::string_view secret_word = "diorama-secret-1";

constexpr size_t nonce_bytes = crypto_aead_xchacha20poly1305_ietf_NPUBBYTES;
constexpr size_t tag_bytes = crypto_aead_xchacha20poly1305_ietf_ABYTES;
/// Argon2id's passes and bytes. They are part of the format.
constexpr uint64_t passes = 2;
constexpr size_t memory = size_t{64} << 20;

Result<> start() {
  return sodium_init() < 0 ? fail("libsodium cannot start") : Result<>();
}

/// Without what an editor may add: a byte-order mark, and white space at its end.
std::string_view content_of(ByteView file) {
  const std::string_view content = without_mark(text_of(file));
  return content.substr(0, content.find_last_not_of(" \t\r\n") + 1);
}

bool from_hex(std::string_view digits, std::span<uint8_t> bytes) {
  return digits.size() == 2 * bytes.size() &&
         sodium_hex2bin(bytes.data(), bytes.size(), digits.data(), digits.size(), nullptr, nullptr,
                        nullptr) == 0;
}

Result<PublicKey> read_key(const std::string& file, std::string_view word, std::string_view what) {
  DIORAMA_TRY(start());
  const Bytes bytes = DIORAMA_TRY(io::read_file(file));
  const std::string_view content = content_of(bytes);
  PublicKey key{};
  if (!content.starts_with(text("{} ", word)) || !from_hex(content.substr(word.size() + 1), key)) {
    return fail_in(file, "is not {} file that keygen writes", what);
  }
  return key;
}

/// Code that reads keys holds their headings too, with a quote or an operator after them.
bool is_before_a_key(std::string_view content, std::string_view heading) {
  for (size_t at = 0; (at = content.find(heading, at)) != std::string_view::npos;) {
    std::string_view rest = content.substr(at += heading.size());
    while (rest.starts_with("\\n") || rest.starts_with("\\r") ||
           rest.substr(0, 1).find_first_of(" \t\r\n") == 0) {
      rest.remove_prefix(rest.starts_with('\\') ? 2 : 1);
    }
    if (!rest.empty() && std::isalnum(rest.front(), std::locale::classic())) {
      return true;
    }
  }
  return false;
}

}  // namespace

Result<> write_keys(const std::string& name) {
  DIORAMA_TRY(start());
  PublicKey seed{};
  PublicKey secret{};
  PublicKey open{};
  std::array<uint8_t, crypto_sign_SECRETKEYBYTES> signing{};
  randombytes_buf(seed.data(), seed.size());
  randombytes_buf(secret.data(), secret.size());
  crypto_sign_seed_keypair(open.data(), signing.data(), seed.data());
  const std::array files{std::tuple{name + ".key", private_word, seed},
                         std::tuple{name + ".secret", secret_word, secret},
                         std::tuple{name + ".pub", public_word, open}};
  std::vector<io::Draft> drafts;
  drafts.reserve(files.size());
  for (const auto& [file, word, key] : files) {
    drafts.push_back(DIORAMA_TRY(
        io::Draft::write(file, bytes_of(text("{} {}\n", word, hex_of(key))),
                         word == public_word ? io::Readers::anyone : io::Readers::owner)));
  }
  const auto lock = DIORAMA_TRY(io::FolderLock::round(std::get<0>(files[0])));
  for (const auto& [file, word, key] : files) {
    if (std::error_code error; std::filesystem::exists(file, error)) {
      return fail_in(file, "is there already, and a key is never replaced");
    }
  }
  for (io::Draft& draft : drafts) {
    DIORAMA_TRY(draft.commit());
  }
  return {};
}

bool holds_private_key(ByteView file) {
  const std::string_view content = text_of(file);
  for (const std::string_view word : {private_word, secret_word}) {
    for (size_t at = 0; (at = content.find(word, at)) != std::string_view::npos;) {
      at += word.size();
      if (PublicKey key{};
          from_hex(content.substr(std::min(at + 1, content.size()), 2 * key.size()), key)) {
        return true;
      }
    }
  }
  // PEM and OpenSSH, OpenPGP and age, each with the start of a key after it, and then PuTTY.
  return is_before_a_key(content, "PRIVATE KEY-----") ||
         is_before_a_key(content, "PRIVATE KEY BLOCK-----") ||
         is_before_a_key(content, "AGE-SECRET-KEY-1") ||
         content.starts_with("PuTTY-User-Key-File-");
}

Result<PublicKey> read_public_key(const std::string& file) {
  return read_key(file, public_word, "a public key: give the .pub");
}

std::string hex_of(ByteView bytes) {
  std::string digits(2 * bytes.size(), '0');
  sodium_bin2hex(digits.data(), digits.size() + 1, bytes.data(), bytes.size());
  return digits;
}

std::string sha256_of(ByteView bytes) {
  std::array<uint8_t, crypto_hash_sha256_BYTES> hash{};
  crypto_hash_sha256(hash.data(), bytes.data(), bytes.size());
  return hex_of(hash);
}

Result<Bytes> sign(ByteView message, const std::string& key_file) {
  const PublicKey seed =
      DIORAMA_TRY(read_key(key_file, private_word, "a private key: give the .key"));
  Bytes signature(crypto_sign_PUBLICKEYBYTES + crypto_sign_BYTES);
  std::array<uint8_t, crypto_sign_SECRETKEYBYTES> signing{};
  crypto_sign_seed_keypair(signature.data(), signing.data(), seed.data());
  crypto_sign_detached(&signature[crypto_sign_PUBLICKEYBYTES], nullptr, message.data(),
                       message.size(), signing.data());
  sodium_memzero(signing.data(), signing.size());
  return signature;
}

std::optional<PublicKey> signer_of(ByteView signature, ByteView message) {
  if (!start() || signature.size() != crypto_sign_PUBLICKEYBYTES + crypto_sign_BYTES ||
      crypto_sign_verify_detached(&signature[crypto_sign_PUBLICKEYBYTES], message.data(),
                                  message.size(), signature.data()) != 0) {
    return std::nullopt;
  }
  return read_as<PublicKey>(signature.data());
}

std::string Cipher::new_salt() {
  std::array<uint8_t, crypto_pwhash_SALTBYTES> salt{};
  randombytes_buf(salt.data(), salt.size());
  return hex_of(salt);
}

Result<Cipher> Cipher::make(const std::string& secret_file, std::string_view salt) {
  DIORAMA_TRY(start());
  const Bytes file = DIORAMA_TRY(io::read_file(secret_file));
  const std::string_view secret = content_of(file);
  if (secret.empty() || secret.starts_with(public_word)) {
    return fail_in(secret_file, "is {}, and so no secret: give the .secret file",
                   secret.empty() ? "empty" : "a public key");
  }
  std::array<uint8_t, crypto_pwhash_SALTBYTES> grains{};
  Cipher cipher;
  if (!from_hex(salt, grains) ||
      crypto_pwhash(cipher.key_.data(), cipher.key_.size(), secret.data(), secret.size(),
                    grains.data(), passes, memory, crypto_pwhash_ALG_ARGON2ID13) != 0) {
    return fail("has a salt from which no key can be derived");
  }
  return cipher;
}

std::string Cipher::fingerprint() const {
  return sha256_of(key_).substr(0, 16);
}

Bytes Cipher::seal(ByteView plain, std::string_view path) const {
  Bytes sealed(nonce_bytes + plain.size() + tag_bytes);
  randombytes_buf(sealed.data(), nonce_bytes);
  crypto_aead_xchacha20poly1305_ietf_encrypt(&sealed[nonce_bytes], nullptr, plain.data(),
                                             plain.size(), bytes_of(path).data(), path.size(),
                                             nullptr, sealed.data(), key_.data());
  return sealed;
}

std::optional<Bytes> Cipher::open(ByteView sealed, std::string_view path) const {
  if (sealed.size() < nonce_bytes + tag_bytes) {
    return std::nullopt;
  }
  Bytes plain(sealed.size() - nonce_bytes - tag_bytes);
  const int refused = crypto_aead_xchacha20poly1305_ietf_decrypt(
      plain.data(), nullptr, nullptr, &sealed[nonce_bytes], sealed.size() - nonce_bytes,
      bytes_of(path).data(), path.size(), sealed.data(), key_.data());
  return refused == 0 ? std::optional(std::move(plain)) : std::nullopt;
}

}  // namespace diorama::formats::ferret
