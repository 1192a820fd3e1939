// Root at work among another user's files. It becomes that user, so that what it makes is theirs,
// and so that their links and their programs cannot use its powers.
#pragma once

#include <filesystem>

namespace chesshive {

// Does nothing unless this process is root's and the path is another user's.
void become_owner_of(const std::filesystem::path& path);

// While one lives, the process is again the user who started it, for a file that they have named.
class AsCaller {
public:
    AsCaller();
    AsCaller(const AsCaller&) = delete;
    AsCaller& operator=(const AsCaller&) = delete;
    ~AsCaller();

private:
    unsigned user_;
};

}  // namespace chesshive
