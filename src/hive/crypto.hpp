// Hashes, keys and signatures (SHA-256 and Ed25519), and their text form (base64url, unpadded).
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace chesshive::hive {

std::string to_hex(std::string_view bytes);
std::string to_base64(std::string_view bytes);
std::optional<std::string> from_base64(std::string_view text);

// A fixed number of bytes. The tag keeps a key from being taken for a hash.
template <std::size_t Size, class Tag>
struct Bytes {
    static constexpr std::size_t size = Size;
    std::array<unsigned char, Size> data{};

    static std::optional<Bytes> from_raw(std::string_view raw) {
        if (raw.size() != Size) {
            return std::nullopt;
        }
        Bytes bytes;
        std::ranges::copy(raw, bytes.data.begin());
        return bytes;
    }

    static std::optional<Bytes> parse(std::string_view text) {
        return from_raw(from_base64(text).value_or(""));
    }

    std::string_view raw() const { return {reinterpret_cast<const char*>(data.data()), Size}; }
    std::string text() const { return to_base64(raw()); }

    auto operator<=>(const Bytes&) const = default;
};

using Hash = Bytes<32, struct HashTag>;
using PublicKey = Bytes<32, struct PublicKeyTag>;
using Seed = Bytes<32, struct SeedTag>;
using Signature = Bytes<64, struct SignatureTag>;

Hash hash(std::string_view bytes);

// Eighty bits of the key's hash, for sysops to compare by eye: 3f2a-91c0-77de-0b14-a6e5.
std::string fingerprint(const PublicKey& key);

bool is_signed_by(const PublicKey& key, std::string_view bytes, const Signature& signature);

class SigningKey {
public:
    explicit SigningKey(const Seed& seed);

    const PublicKey& public_key() const { return public_; }
    // As libsodium holds it.
    const std::array<unsigned char, 64>& secret() const { return secret_; }
    Signature sign(std::string_view bytes) const;

private:
    PublicKey public_;
    std::array<unsigned char, 64> secret_{};
};

// Argon2id, with a new salt. Either takes some 20 MiB and tens of milliseconds.
std::string hash_password(std::string_view password);
bool is_password_of(const std::string& hashed, std::string_view password);

// From the operating system. The rules never call this: a node passes its randomness in.
std::uint64_t system_random();
Seed new_seed();

}  // namespace chesshive::hive
