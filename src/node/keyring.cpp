#include "node/keyring.hpp"

#include "base/text.hpp"

namespace chesshive::node {

Result<Keyring> Keyring::parse(std::string_view text) {
    Keyring ring;
    for (const auto word : words(text)) {
        const auto seed = hive::Seed::parse(word);
        if (!seed) {
            return Error{"a line of it is not a key"};
        }
        ring.add(*seed);
    }
    if (ring.keys_.empty()) {
        return Error{"it holds no key"};
    }
    return ring;
}

std::string Keyring::text() const {
    std::string text;
    for (const auto& seed : seeds_) {
        text += seed.text() + '\n';
    }
    return text;
}

void Keyring::add(const hive::Seed& seed) {
    seeds_.push_back(seed);
    keys_.emplace_back(seed);
}

const hive::SigningKey* Keyring::find(const hive::PublicKey& key) const {
    const auto found = std::ranges::find(keys_, key, &hive::SigningKey::public_key);
    return found == keys_.end() ? nullptr : &*found;
}

}  // namespace chesshive::node
