#include "hive/encryption.hpp"

#include <sodium.h>

#include "hive/sodium_bytes.hpp"

namespace chesshive::hive {
namespace {

using CurveKey = std::array<unsigned char, crypto_box_PUBLICKEYBYTES>;

constexpr std::size_t tag_bytes = crypto_aead_xchacha20poly1305_ietf_ABYTES;

static_assert(KeyBox::size == crypto_box_SEALBYTES + SharedKey::size);
static_assert(CipherNonce::size == crypto_aead_xchacha20poly1305_ietf_NPUBBYTES);

}  // namespace

// This is crypto_box_seal, which cannot be given its randomness.
std::optional<KeyBox> box_key(const SharedKey& key, const PublicKey& recipient, const Seed& seed) {
    std::array<unsigned char, 2 * sizeof(CurveKey)> both{};
    unsigned char* const own = both.data();
    unsigned char* const theirs = own + sizeof(CurveKey);
    if (crypto_sign_ed25519_pk_to_curve25519(theirs, recipient.data.data()) != 0) {
        return std::nullopt;
    }
    CurveKey secret{};
    crypto_box_seed_keypair(own, secret.data(), seed.data.data());
    std::array<unsigned char, crypto_box_NONCEBYTES> nonce{};
    crypto_generichash(nonce.data(), nonce.size(), both.data(), both.size(), nullptr, 0);
    KeyBox box;
    unsigned char* const rest = std::copy(own, theirs, box.data.data());
    return crypto_box_easy(rest, key.data.data(), SharedKey::size, nonce.data(), theirs,
                           secret.data()) == 0
               ? std::optional{box}
               : std::nullopt;
}

std::optional<SharedKey> open_box(const KeyBox& box, const SigningKey& recipient) {
    CurveKey own{};
    CurveKey secret{};
    SharedKey key;
    const bool is_open =
        crypto_sign_ed25519_pk_to_curve25519(own.data(), recipient.public_key().data.data()) == 0 &&
        crypto_sign_ed25519_sk_to_curve25519(secret.data(), recipient.secret().data()) == 0 &&
        crypto_box_seal_open(key.data.data(), box.data.data(), KeyBox::size, own.data(),
                             secret.data()) == 0;
    return is_open ? std::optional{key} : std::nullopt;
}

std::string encrypt(std::string_view plain, std::string_view context, const SharedKey& key,
                    const CipherNonce& nonce) {
    std::string cipher(plain.size() + tag_bytes, '\0');
    crypto_aead_xchacha20poly1305_ietf_encrypt(writable(cipher), nullptr, readable(plain),
                                               plain.size(), readable(context), context.size(),
                                               nullptr, nonce.data.data(), key.data.data());
    return std::string{nonce.raw()} + cipher;
}

std::optional<std::string> decrypt(std::string_view bytes, std::string_view context,
                                   const SharedKey& key) {
    if (bytes.size() < CipherNonce::size + tag_bytes) {
        return std::nullopt;
    }
    const auto cipher = bytes.substr(CipherNonce::size);
    std::string plain(cipher.size() - tag_bytes, '\0');
    const bool is_true =
        crypto_aead_xchacha20poly1305_ietf_decrypt(
            writable(plain), nullptr, nullptr, readable(cipher), cipher.size(), readable(context),
            context.size(), readable(bytes), key.data.data()) == 0;
    return is_true ? std::optional{std::move(plain)} : std::nullopt;
}

}  // namespace chesshive::hive
