#include "node/mail/codes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "node/players/people.hpp"

namespace chesshive::node {
namespace {

constexpr std::chrono::days code_lifetime{60};

// A code has 47 bits. Somebody with 2,000 good ones is guessed once in ten billion mails of this
// many tries, so no limit by the day is needed, which a guesser could use to lock them out.
constexpr int wrong_codes_tried = 5;

// A letter that is no hex digit, a digit and eight more, as in K7M29QXP4T: no word, move or game.
constexpr std::size_t code_length = 10;

std::string_view alphabet_at(std::size_t place) {
    return place == 0   ? code_alphabet.substr(code_alphabet.find('G'))
           : place == 1 ? code_alphabet.substr(0, code_alphabet.find('A'))
                        : code_alphabet;
}

bool is_code(std::string_view word) {
    std::size_t place = 0;
    return word.size() == code_length && std::ranges::all_of(word, [&](char c) {
               return alphabet_at(place++).find(ascii_upper(c)) != std::string_view::npos;
           });
}

bool is_letter_or_digit(char c) {
    return is_digit(c) || ascii_upper(c) != ascii_lower(c);
}

// So a code is good only for as long as the person's mail goes where that one went.
hive::Hash hash_of(const ReadTransaction& state, const ftn::Recipient& recipient,
                   std::string_view code) {
    const auto& gateway = recipient.gateway;
    return hive::hash(ascii_lower(
        join({std::string{code}, home_of(state.settings, recipient.address).text(),
              gateway ? gateway->name : recipient.name, gateway ? gateway->foreign_address : ""},
             "\n")));
}

}  // namespace

std::string send_with_code(WriteTransaction& update, const ftn::Recipient& recipient, Letter letter,
                           std::string_view label) {
    std::string code;
    while (code.size() < code_length) {
        const auto alphabet = alphabet_at(code.size());
        code += alphabet[update.random() % alphabet.size()];
    }
    letter.subject = fmt::format("[{}] {}", code, letter.subject);
    letter.text.erase(letter.text.find_last_not_of('\n') + 1);
    letter.text += fmt::format("\n\n{} {}\n", label, code);
    std::string msgid = send_netmail(update, recipient, letter);
    update.store.proofs.add_code(hash_of(update, recipient, code), msgid, update.now,
                                 code_lifetime);
    return msgid;
}

std::vector<std::string> take_codes(std::string& text) {
    std::vector<std::string> codes;
    std::string kept;
    for (auto start = text.begin(); start != text.end();) {
        auto end = std::max(std::find_if_not(start, text.end(), is_letter_or_digit), start + 1);
        if (const std::string_view word{start, end}; !is_code(word)) {
            kept += word;
        } else {
            codes.push_back(ascii_upper(word));
            if (kept.ends_with('[') && end != text.end() && *end == ']') {
                kept.back() = ' ';
                ++end;
            }
        }
        start = end;
    }
    text = std::move(kept);
    return codes;
}

std::vector<std::string> mails_with(const ReadTransaction& state, const ftn::Recipient& recipient,
                                    const std::vector<std::string>& codes) {
    std::vector<std::string> mails;
    int wrong = 0;
    for (auto code = codes.begin(); code != codes.end() && wrong < wrong_codes_tried; ++code) {
        if (auto msgid =
                state.store.proofs.mail_with(hash_of(state, recipient, *code), state.now)) {
            mails.push_back(*std::move(msgid));
        } else {
            ++wrong;
        }
    }
    return mails;
}

}  // namespace chesshive::node
