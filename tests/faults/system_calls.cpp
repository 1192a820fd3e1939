#include "system_calls.hpp"

#include "base/process.hpp"
#include "base/text.hpp"
#include "support/places.hpp"

namespace chesshive::test {
namespace {

// Each byte of a string, or of a descriptor's path, is written as \xNN.
std::string decoded_argument(std::string_view argument) {
    const auto start = argument.find_first_of("\"<");
    if (start == std::string_view::npos) {
        return std::string{argument};
    }
    std::string bytes;
    for (auto at = start + 1; argument.at(at) == '\\'; at += 4) {
        bytes += static_cast<char>(parse_number<int>(argument.substr(at + 2, 2), 16).value());
    }
    return bytes;
}

// 4021 renameat(AT_FDCWD<\x2f>, "\x61", 3<\x2f>, "\x62") = 0
SystemCall system_call_in(std::string_view line) {
    const auto [head, rest] = cut(line, '(');
    const std::string name{words(head).back()};
    const bool has_folders = name.ends_with("at") || name.ends_with("at2");
    SystemCall call{has_folders ? name.substr(0, name.rfind("at")) : name};
    call.is_on_standard_output = rest.starts_with("1<");
    Path folder;
    for (const auto argument : split(rest.substr(0, rest.rfind(") ")), ',')) {
        std::string value = decoded_argument(trim(argument));
        if (has_folders && argument.ends_with('>')) {
            folder = value;
        } else {
            call.arguments.push_back(folder.empty() ? value : (folder / value).string());
            folder.clear();
        }
    }
    return call;
}

}  // namespace

std::vector<SystemCall> system_calls_of(const std::vector<std::string>& command) {
    const Scratch scratch;
    std::vector<std::string> traced{
        program_path("strace"),
        "--output=" + (scratch / "trace").string(),
        "--env=ASAN_OPTIONS=detect_leaks=0",
        "--follow-forks",
        "--successful-only",
        "--quiet=all",
        "--signal=none",
        "--decode-fds=path",
        "--strings-in-hex=all",
        "--string-limit=100000000",
        "--trace=/^(open|mkdir|rmdir|rename|unlink|p?write|ftruncate|f(data)?sync|syncfs)"};
    traced.insert(traced.end(), command.begin(), command.end());
    if (const Exit exit = run_program({traced}); exit.exit_code != 0) {
        throw std::runtime_error{"the traced program failed: " + exit.output + exit.errors};
    }
    const std::string trace = read_file(scratch / "trace");
    std::vector<SystemCall> calls;
    for (const auto line : split(trim(trace), '\n')) {
        calls.push_back(system_call_in(line));
    }
    return calls;
}

}  // namespace chesshive::test
