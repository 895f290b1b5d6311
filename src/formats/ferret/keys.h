#pragma once

#include <array>

#include "core/bytes.h"
#include "core/error.h"

namespace diorama::formats::ferret {

// Keys and their files, over libsodium.

using PublicKey = std::array<uint8_t, 32>;

/// See `diorama::write_keys`.
Result<> write_keys(const std::string& name);
/// Whether a `.key`, a `.secret` or another program's private key stands anywhere in a file.
bool holds_private_key(ByteView file);
Result<PublicKey> read_public_key(const std::string& file);
std::string hex_of(ByteView bytes);
std::string sha256_of(ByteView bytes);

/// The public key, and then an Ed25519 signature.
Result<Bytes> sign(ByteView message, const std::string& key_file);
/// Who made such a signature, if it is valid.
std::optional<PublicKey> signer_of(ByteView signature, ByteView message);

/// XChaCha20-Poly1305, with a key that Argon2id derives from a file and a salt.
class Cipher {
 public:
  static std::string new_salt();
  static Result<Cipher> make(const std::string& secret_file, std::string_view salt);

  /// Tells a wrong secret from a damaged file.
  [[nodiscard]] std::string fingerprint() const;
  /// A file opens only under the path that it was sealed with.
  [[nodiscard]] Bytes seal(ByteView plain, std::string_view path) const;
  [[nodiscard]] std::optional<Bytes> open(ByteView sealed, std::string_view path) const;

 private:
  std::array<uint8_t, 32> key_{};
};

}  // namespace diorama::formats::ferret
