#pragma once

#include <optional>
#include <string_view>

namespace beliefscope {

/// Returns whether the cell is empty or marks a missing value, as ? and NA do.
bool isMissing(std::string_view cell);

/// Returns whether a comma or point in the cell could be a thousands separator, as in 1,234.
bool couldBeThousands(std::string_view cell);

/// Parses a number whose decimal mark is `decimalMark` ('.' or ','). The other mark, or a space, may separate
/// thousands.
std::optional<double> numberIn(std::string_view cell, char decimalMark);

enum class CellType { Missing, Number, ImagePath, Text };

/// Classifies a cell. It accepts a number with either decimal mark.
CellType typeOf(std::string_view cell);

}  // namespace beliefscope
