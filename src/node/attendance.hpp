// The door and the server tell the modes that they are running, and who is there.
#pragma once

#include "hive/types.hpp"

namespace chesshive::node {

struct Node;

// The way in that a process serves. A run is of the first. They are stored by number.
enum class Way { CommandLine, Door, Pages };

// Of a visit, or with no player of the server itself.
enum class Attendance { Begins, Continues, Ends, BreaksOff };

// It is called a few times a second, and writes only when a mode has something to note.
void attend(Node& node, Attendance attendance, const Player& player = {});

}  // namespace chesshive::node
