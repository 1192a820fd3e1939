#include "cli/program.hpp"

#include <cstdio>
#include <cstdlib>

#include <fmt/core.h>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>
#include "base/text.hpp"
#include "cli/help.hpp"
#include "node/mail/inbound.hpp"

namespace chesshive::cli {
namespace {

namespace po = boost::program_options;

// Abbreviations are refused, since a later option could make one ambiguous. With no command, the
// options that are unknown are passed over, to find the command's name.
Call parse(const std::vector<std::string>& arguments, const Subcommand* command) {
    po::options_description known;
    for (const auto& options :
         {common_options, command ? command->options : std::vector<Option>{}}) {
        for (const auto& option : options) {
            known.add_options()(option.name, new po::untyped_value(option.value == nullptr));
        }
    }
    auto parser = po::command_line_parser{arguments}.options(known).style(
        po::command_line_style::unix_style ^ po::command_line_style::allow_guessing);
    Call call;
    for (const auto& each : (command ? parser : parser.allow_unregistered()).run().options) {
        auto& values = each.position_key >= 0 ? call.operands : call.options[each.string_key];
        values.insert(values.end(), each.value.begin(), each.value.end());
    }
    return call;
}

// A command's name may be two words, of which the first is a family's.
const Subcommand& find_command(const Subcommands& commands,
                               const std::vector<std::string>& operands) {
    const std::string& name = operands.front();
    std::vector<std::string_view> names;
    std::vector<std::string> actions;
    for (const auto& command : commands) {
        const auto [group, action] = cut(command.name, ' ');
        if (group == name && (action.empty() || (operands.size() > 1 && operands[1] == action))) {
            return command;
        }
        if (group == name) {
            actions.emplace_back(action);
        }
        names.push_back(group);
    }
    if (!actions.empty()) {
        refuse_usage(fmt::format("usage: chesshive {} {} ...", name, join(actions, "|")));
    }
    refuse_usage(fmt::format("there is no command \"{}\"; the nearest is \"{}\"", name,
                             nearest(name, names).first));
}

void check_operands(const Subcommand& command, const Call& call) {
    const auto expected = words(command.operands);
    const auto least =
        std::ranges::count_if(expected, [](auto word) { return word.front() != '['; });
    const bool is_open = command.operands.find("...") != std::string_view::npos;
    if (std::ssize(call.operands) < least || (!is_open && call.operands.size() > expected.size())) {
        refuse_usage(usage(command.name, command.operands));
    }
}

Path default_home() {
    if (const char* const home = std::getenv("CHESSHIVE_HOME")) {
        return home;
    }
    const char* const user_home = std::getenv("HOME");
    return Path{user_home != nullptr ? user_home : "."} / ".chesshive";
}

ExitCode dispatch(const std::vector<std::string>& arguments) {
    const Subcommands commands = all_commands();
    Call first_look = parse(arguments, nullptr);
    if (first_look.has("version")) {
        print("chesshive " CHESSHIVE_VERSION "\n");
        return ExitCode::Done;
    }
    auto& named = first_look.operands;
    bool asks_for_help = first_look.has("help");
    if (!named.empty() && named[0] == "help") {
        asks_for_help = true;
        named.erase(named.begin());
    }
    if (named.empty()) {
        print(general_help(commands));
        return asks_for_help ? ExitCode::Done : ExitCode::Usage;
    }
    if (asks_for_help && named.size() == 1) {
        if (const auto family = family_help(commands, named[0])) {
            print(*family);
            return ExitCode::Done;
        }
    }
    const Subcommand& command = find_command(commands, named);
    if (asks_for_help) {
        print(help_on(command));
        return ExitCode::Done;
    }
    Call call = parse(arguments, &command);
    call.operands.erase(call.operands.begin(),
                        call.operands.begin() +
                            std::min(std::ssize(call.operands), std::ssize(words(command.name))));
    check_operands(command, call);
    call.home = absolute(Path{call.value("home").value_or(default_home())}).lexically_normal();
    if (const auto now = call.value("now")) {
        call.now = parse_time(*now);
        if (!call.now) {
            refuse_usage("--now takes a time such as 2026-02-05T14:23:00Z");
        }
    }
    try {
        command.action(call);
    } catch (const ProblemsFound&) {
        return ExitCode::Refused;
    }
    return ExitCode::Done;
}

// Each heap stays as large as it ever was, so there are no more than can be busy at once. Under
// `ulimit -v` there is one, since each thread would reserve 72 MiB that it never uses.
void spare_memory() {
    ::mallopt(M_ARENA_MAX, static_cast<int>(node::busy_threads()));
    // Or a thread's heap would grow by a system call for each page.
    ::mallopt(M_TOP_PAD, 1 << 20);
    if (rlimit limit{}; ::getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
        ::mallopt(M_ARENA_MAX, 1);
        pthread_attr_t usual;
        ::pthread_attr_init(&usual);
        ::pthread_attr_setstacksize(&usual, std::size_t{1} << 19);
        ::pthread_setattr_default_np(&usual);
    }
}

int fail(ExitCode code, std::string_view message) {
    complain(message);
    return static_cast<int>(code);
}

}  // namespace

int run_command_line(const std::vector<std::string>& arguments) {
    spare_memory();
    try {
        const ExitCode code = dispatch(arguments);
        if (std::fflush(stdout) != 0) {
            fail_on_file("write", "standard output");
        }
        return static_cast<int>(code);
    } catch (const Failure& failure) {
        return fail(failure.code(), failure.what());
    } catch (const po::error& error) {
        return fail(ExitCode::Usage, fmt::format("{}; see chesshive --help", error.what()));
    } catch (const std::filesystem::filesystem_error& error) {
        const bool is_denied = error.code() == std::errc::permission_denied;
        return fail(is_denied ? ExitCode::NoPermission : ExitCode::InputOutput,
                    fmt::format("{}: {}", error.path1().string(), error.code().message()));
    } catch (const std::bad_alloc&) {
        return fail(ExitCode::Unavailable, "out of memory; nothing is lost");
    } catch (const std::exception& error) {
        return fail(ExitCode::Software, fmt::format("internal error: {}", error.what()));
    }
}

}  // namespace chesshive::cli
