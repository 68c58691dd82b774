#pragma once

#include <vector>

namespace beliefscope::ui {

// A class usually has colour number k mod 12. Among many classes, those that are on screen together would then often
// share one. So a view names the classes that it shows, and some of them get another colour for as long as it does.

inline constexpr int kUsualColours = 12;
inline constexpr int kAllColours = 24;

/// The picture's classes come first, so that it keeps its colours while the inspector follows the pointer.
enum class ColourUser { Picture, Inspector };

/// Gives these classes, or groups of them, colours that differ from each other and from those of the other user.
void keepColoursApart(ColourUser user, std::vector<int> classes);

int colourNumberOf(int classIndex);

}  // namespace beliefscope::ui
