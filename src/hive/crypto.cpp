#include "hive/crypto.hpp"

#include <sodium.h>

#include "base/failure.hpp"
#include "hive/sodium_bytes.hpp"

namespace chesshive::hive {
namespace {

constexpr int base64_variant = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

void start_sodium() {
    static const bool started = sodium_init() >= 0;
    if (!started) {
        throw Failure{ExitCode::Unavailable, "libsodium cannot start"};
    }
}

}  // namespace

std::string to_hex(std::string_view bytes) {
    std::string text(2 * bytes.size(), '0');
    sodium_bin2hex(text.data(), text.size() + 1, readable(bytes), bytes.size());
    return text;
}

std::string to_base64(std::string_view bytes) {
    std::string text(sodium_base64_encoded_len(bytes.size(), base64_variant), '\0');
    sodium_bin2base64(text.data(), text.size(), readable(bytes), bytes.size(), base64_variant);
    text.pop_back();
    return text;
}

std::optional<std::string> from_base64(std::string_view text) {
    // libsodium 1.0.18 takes every byte above 127 for a base64 digit.
    if (std::ranges::any_of(text, [](unsigned char c) { return c > 127; })) {
        return std::nullopt;
    }
    std::string bytes(text.size(), '\0');
    std::size_t length = 0;
    if (sodium_base642bin(writable(bytes), bytes.size(), text.data(), text.size(), nullptr, &length,
                          nullptr, base64_variant) != 0) {
        return std::nullopt;
    }
    bytes.resize(length);
    return bytes;
}

Hash hash(std::string_view bytes) {
    Hash result;
    crypto_hash_sha256(result.data.data(), readable(bytes), bytes.size());
    return result;
}

std::string fingerprint(const PublicKey& key) {
    const auto digest = hash(key.raw());
    std::string text;
    for (std::size_t at = 0; at < 10; at += 2) {
        text += (at == 0 ? "" : "-") + to_hex(digest.raw().substr(at, 2));
    }
    return text;
}

bool is_signed_by(const PublicKey& key, std::string_view bytes, const Signature& signature) {
    start_sodium();
    return crypto_sign_verify_detached(signature.data.data(), readable(bytes), bytes.size(),
                                       key.data.data()) == 0;
}

SigningKey::SigningKey(const Seed& seed) {
    start_sodium();
    crypto_sign_seed_keypair(public_.data.data(), secret_.data(), seed.data.data());
}

Signature SigningKey::sign(std::string_view bytes) const {
    Signature signature;
    crypto_sign_detached(signature.data.data(), nullptr, readable(bytes), bytes.size(),
                         secret_.data());
    return signature;
}

std::string hash_password(std::string_view password) {
    // As OWASP advises, and little enough for a Raspberry Pi.
    constexpr unsigned passes = 2;
    constexpr std::size_t memory = std::size_t{19} << 20;
    start_sodium();
    std::array<char, crypto_pwhash_STRBYTES> hashed{};
    if (crypto_pwhash_str_alg(hashed.data(), password.data(), password.size(), passes, memory,
                              crypto_pwhash_ALG_ARGON2ID13) != 0) {
        throw Failure{ExitCode::Unavailable, "there is too little memory to hash a password"};
    }
    return hashed.data();
}

bool is_password_of(const std::string& hashed, std::string_view password) {
    start_sodium();
    return crypto_pwhash_str_verify(hashed.c_str(), password.data(), password.size()) == 0;
}

std::uint64_t system_random() {
    start_sodium();
    std::uint64_t number = 0;
    randombytes_buf(&number, sizeof number);
    return number;
}

Seed new_seed() {
    start_sodium();
    Seed seed;
    randombytes_buf(seed.data.data(), seed.data.size());
    return seed;
}

}  // namespace chesshive::hive
