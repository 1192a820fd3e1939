// Text that only the holders of a shared key can read, and that key sent to one member. Randomness
// is passed in.
#pragma once

#include "hive/crypto.hpp"

namespace chesshive::hive {

using SharedKey = Bytes<32, struct SharedKeyTag>;
using CipherNonce = Bytes<24, struct CipherNonceTag>;
using KeyBox = Bytes<80, struct KeyBoxTag>;

// A sealed box of libsodium's, for the X25519 form of a signing key. The seed must be used for
// nothing else. Nothing for a key that has no such form.
std::optional<KeyBox> box_key(const SharedKey& key, const PublicKey& recipient, const Seed& seed);
std::optional<SharedKey> open_box(const KeyBox& box, const SigningKey& recipient);

// The nonce, and then XChaCha20-Poly1305. It can be decrypted only with the same context.
std::string encrypt(std::string_view plain, std::string_view context, const SharedKey& key,
                    const CipherNonce& nonce);
std::optional<std::string> decrypt(std::string_view bytes, std::string_view context,
                                   const SharedKey& key);

}  // namespace chesshive::hive
