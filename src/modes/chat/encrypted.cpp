#include "modes/chat/encrypted.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "modes/chat/talk_keys.hpp"
#include "modes/common/words.hpp"

namespace chesshive::modes {
namespace {

constexpr std::string_view encrypted_prefix = "encrypted_";

// So that its length does not give a move or a short answer away.
constexpr std::size_t padding_bytes = 64;

// So that nobody can post it again where it would be shown to others.
std::string context_of(const hive::Entry& entry) {
    return fmt::format("{} {} {} {}", entry.type, entry.topic, entry.player->address.text(),
                       tidy(entry.player->name));
}

}  // namespace

std::string encrypted_type(std::string_view type) {
    return std::string{encrypted_prefix}.append(type);
}

std::optional<KeyUse> key_use_of(const hive::Entry& entry) {
    if (!entry.player || !entry.type.starts_with(encrypted_prefix)) {
        return std::nullopt;
    }
    Words value{entry.value};
    KeyUse use{std::string{value.word()}, value.number()};
    return value ? std::optional{std::move(use)} : std::nullopt;
}

hive::Entry encrypted(WriteTransaction& update, hive::Entry entry) {
    const TalkKey held = key_to_talk_under(update, entry.mode);
    std::string plain = tidy(entry.value) + '\n' + tidy(entry.text);
    plain.append((padding_bytes - plain.size() % padding_bytes) % padding_bytes, ' ');
    entry.type = encrypted_type(entry.type);
    entry.value = fmt::format("{} {}", held.id(), update.charter()->serial);
    entry.text = hive::to_base64(
        encrypt(plain, context_of(entry), held.key, update.node.draw<hive::CipherNonce>()));
    return entry;
}

StoredEntry decrypted(const ReadTransaction& state, StoredEntry entry) {
    const auto use = key_use_of(entry);
    const auto held = use ? find_talk_key(state, use->key_id) : std::nullopt;
    const auto plain =
        held ? decrypt(hive::from_base64(entry.text).value_or(""), context_of(entry), held->key)
             : std::nullopt;
    if (plain) {
        const auto [value, text] = cut(*plain, '\n');
        entry.type.erase(0, encrypted_prefix.size());
        entry.value = tidy(value);
        entry.text = tidy(text);
    }
    return entry;
}

std::vector<StoredEntry> readable_after(const ReadTransaction& state, store::Seq event,
                                        std::string_view mode, std::string_view topic) {
    auto found = state.store.entries.after(event, mode, topic);
    if (last_key_for(state, mode, topic) > event) {
        auto all = state.store.entries.on(mode, topic);
        std::erase_if(all, [&](const StoredEntry& each) {
            const auto use = key_use_of(each);
            const auto held = use ? find_talk_key(state, use->key_id) : std::nullopt;
            return !(held && held->held_since > event) &&
                   !std::ranges::binary_search(found, each.order(), {}, &StoredEntry::order);
        });
        found = std::move(all);
    }
    for (auto& each : found) {
        each = decrypted(state, std::move(each));
    }
    return found;
}

}  // namespace chesshive::modes
