// A node's signing keys. It has more than one only after a rotation.
#pragma once

#include <string>
#include <vector>

#include "base/result.hpp"
#include "hive/crypto.hpp"

namespace chesshive::node {

class Keyring {
public:
    explicit Keyring(const hive::Seed& seed) { add(seed); }

    // One seed to a line, the newest last.
    static Result<Keyring> parse(std::string_view text);
    std::string text() const;

    void add(const hive::Seed& seed);
    const hive::SigningKey& newest() const { return keys_.back(); }

    // Null if this node does not hold it.
    const hive::SigningKey* find(const hive::PublicKey& key) const;

private:
    Keyring() = default;

    std::vector<hive::Seed> seeds_;
    std::vector<hive::SigningKey> keys_;
};

}  // namespace chesshive::node
