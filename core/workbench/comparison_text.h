#pragma once

#include "core/workbench/ranking.h"

namespace beliefscope {

/// Words and figures in rows, for a terminal or a page.
struct TextGrid {
    std::string title;
    /// The first is the header.
    std::vector<std::vector<std::string>> rows;
};

/// The scores on the data and, where there are out-of-domain sets, how well each is found. The best method comes first.
std::vector<TextGrid> gridsOf(const Ranking& ranking);

/// What was studied and how, a name and a value in each row.
TextGrid settingsGrid(const Analysis& analysis, const StudySpec& spec, double rejectShare);

// What `compare` prints; docs/command-line.md describes the JSON.
std::string comparisonTable(const Ranking& ranking, const std::vector<LeftOut>& leftOut);
std::string comparisonJson(const Ranking& ranking, const std::vector<LeftOut>& leftOut, double rejectShare);

}  // namespace beliefscope
