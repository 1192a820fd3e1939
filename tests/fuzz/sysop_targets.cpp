// What a node's own machine gives it: its config and keys, and a BBS's callers.
#include "base/bbs_codes.hpp"
#include "base/failure.hpp"
#include "cli/config.hpp"
#include "door/drop_file.hpp"
#include "door/keys.hpp"
#include "fuzz/targets.hpp"
#include "node/keyring.hpp"

namespace chesshive::fuzz {
namespace {

void config(std::string_view input) {
    try {
        (void)cli::parse_config("address = 999:1/1\n" + std::string{input}, "/home");
    } catch (const Failure& failure) {
        promise(std::string_view{failure.what()}.find("chesshive.conf") != std::string_view::npos,
                "a wrong setting names its file");
    }
    if (const auto keys = node::Keyring::parse(input)) {
        promise(node::Keyring::parse(keys->text())->text() == keys->text(), "keys read back");
    }
}

// Each setting of the sample file, of which most are written there as comments.
Seeds config_seeds() {
    Seeds seeds{node::Keyring{hive::Seed{}}.text(), "link = 999:1/100,PW # the hub\n"};
    render::Templates templates;
    const std::string sample{templates.file("sysop/chesshive.conf")};
    for (const auto key : cli::config_keys()) {
        const auto at = sample.find(std::string{key} + " =");
        seeds.emplace_back(
            at == std::string::npos ? key : cut(std::string_view{sample}.substr(at), '\n').first);
    }
    return seeds;
}

void drop_file(std::string_view input) {
    using enum door::DropFile::Format;
    for (const auto format : {Door32, Door, Dorinfo, Chain, Bbsdev}) {
        if (const auto drop = door::DropFile::parse(input, format, Time{})) {
            promise(drop->handle.value_or(0) >= 0, "a handle is not negative");
            promise(!drop->alias.empty() || !drop->real_name.empty(), "a caller has a name");
            promise(drop->time_left <= door::longest_visit, "a clock can count the time left");
        }
    }
}

Seeds drop_file_seeds() {
    return {"2\r\n7\r\n38400\r\nBBS\r\n1\r\nAnn Okafor\r\nAnn\r\n255\r\n58\r\n1\r\n1\r\n",
            "COM0:SOCKET7\n0\n8\n1\n0\nY\nY\nY\nY\nAnn Okafor\n\n\n\n\n9\n1\n\n3480\n58\nGR\n",
            "BBS\nSy\nSop\nCOM1\n0 BAUD,N,8,1\n0\nAnn\nOkafor\nLagos\n1\n10\n58\n-1\n"};
}

void keystrokes(std::string_view input) {
    for (const bool is_telnet : {false, true}) {
        door::KeyReader whole{is_telnet};
        door::KeyReader pieces{is_telnet};
        whole.feed(input);
        pieces.feed(input.substr(0, input.size() / 2));
        pieces.feed(input.substr(input.size() / 2));
        promise(whole.keys == pieces.keys, "keys are the same however they are split");
        whole.pause();
        (void)whole.line_ahead();
    }
}

Seeds keystroke_seeds() {
    return {"e4\r\n\x1B[A\x1BOB\x1B[5~\b\x1B", "\xFF\xFB\x01\xFF\xFA\x1F\x50\xFF\xF0\xFF\xFFq\r"};
}

void bbs_codes(std::string_view input) {
    promise(find_bbs_codes(without_bbs_codes(input)).empty(), "no BBS code is left in a text");
}

Seeds bbs_code_seeds() {
    return {"Al @CLS@ Bo @X1F|17 ||UN @@A@B@"};
}

}  // namespace

Targets sysop_targets() {
    return {{"config", config, config_seeds},
            {"drop-file", drop_file, drop_file_seeds},
            {"keystrokes", keystrokes, keystroke_seeds},
            {"bbs-codes", bbs_codes, bbs_code_seeds}};
}

}  // namespace chesshive::fuzz
