#pragma once

#include <optional>
#include <string_view>

namespace beliefscope {

/// Empty, or a mark such as ? or NA.
bool isMissing(std::string_view cell);

/// Whether a comma or a point could as well part thousands as start the decimals, as in 1,234.
bool couldBeThousands(std::string_view cell);

/// With `decimalMark` ('.' or ',') before its decimals. The other mark, or a space, may part its thousands.
std::optional<double> numberIn(std::string_view cell, char decimalMark);

enum class CellType { Missing, Number, ImagePath, Text };

/// A number with either decimal mark counts.
CellType typeOf(std::string_view cell);

}  // namespace beliefscope
