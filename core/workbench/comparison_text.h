#pragma once

#include "core/study/spec.h"
#include "core/workbench/ranking.h"

namespace beliefscope {

/// A table of text, to be printed in a terminal or a report.
struct TextGrid {
    std::string title;
    /// The rows of cells. The first row is the header.
    std::vector<std::vector<std::string>> rows;
};

std::string inColumns(const TextGrid& grid);

/// Returns a table of detection results, if there are out-of-domain sets, and a table of scores on the data. Each lists
/// the best method first, by its `name` or its `title`.
std::vector<TextGrid> gridsOf(const Ranking& ranking, std::string Method::*label);

/// Returns a table of the study's inputs and settings, with a name and a value in each row.
TextGrid settingsGrid(const Analysis& analysis, const StudySpec& spec, double rejectShare);

// These return the output of the `compare` command. docs/command-line.md describes the JSON.
std::string comparisonTable(const Ranking& ranking, const std::vector<LeftOut>& leftOut);
std::string comparisonJson(const Ranking& ranking, const std::vector<LeftOut>& leftOut, double rejectShare);

}  // namespace beliefscope
