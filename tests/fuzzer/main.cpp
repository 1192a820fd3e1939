// libFuzzer's way in: chesshive-fuzz FOLDER [OPTION...]. The folder is named for a target, and
// holds its corpus. In its place may stand a finding, whose name begins with the target's.
// With no arguments it lists the targets.
#include <iostream>

#include "base/files.hpp"
#include "fuzz/targets.hpp"

namespace {

const chesshive::fuzz::Target* target = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter)
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    using namespace chesshive;
    if (*count < 2) {
        for (const auto& each : fuzz::targets()) {
            std::cout << each.name << '\n';
        }
        std::exit(0);
    }
    const Path folder = (*arguments)[1];
    for (const auto& each : fuzz::targets()) {
        target = folder.filename().string().starts_with(each.name) ? &each : target;
    }
    if (target == nullptr) {
        std::fputs("The first argument's name must begin with a target's.\n", stderr);
        std::exit(2);
    }
    int number = 0;
    for (const auto& seed :
         is_regular_file(folder) ? std::vector<std::string>{} : target->seeds()) {
        update_file(folder / std::to_string(++number), seed);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    target->take({bytes, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
