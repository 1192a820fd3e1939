// Which Unix users may read a file. Mail is for those who may write in its folder, since a mailer
// or a tosser must be able to remove what it takes.
#pragma once

#include "base/files.hpp"

namespace chesshive {

// Opens a new and private file to those who may write in its folder.
void share_with_writers(const Descriptor& file, const Path& folder);

void share_with_everyone(const Descriptor& file);

// Whether any user can read the mail that is written in a folder.
bool exposes_mail(const Path& folder);

// Whether another user may write in a folder, as a mailer does.
bool has_other_writers(const Path& folder);

// Closes a file or a folder of this user's that is open to everybody, and says whether it did.
// Whoever may write in a folder keeps it, and so does a group that somebody has chosen.
bool close_to_others(const Path& path);

}  // namespace chesshive
