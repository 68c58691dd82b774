#pragma once

#include "core/io/tables/records.h"

namespace beliefscope {

/// Cut at whichever of tab, semicolon, comma, bar and space gives the most regular records.
Records parted(const std::string& text);

/// Where lengths tie, that of the later records, since titles come first.
std::size_t commonestLength(const std::vector<Records::Record>& records);

}  // namespace beliefscope
