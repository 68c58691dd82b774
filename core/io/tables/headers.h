#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace beliefscope {

// These functions guess a column's role from its header. They ignore case, and read _ as a space.

/// Returns a rank if the header names a class column, as "label" does. A lower rank is a surer match.
std::optional<std::size_t> classHeaderRank(std::string_view header);
bool isIdHeader(std::string_view header);
/// Returns whether the header is one that pandas or R writes above the row numbers.
bool isIndexHeader(std::string_view header);
/// Returns whether the header names a value derived from a model's scores, such as "pred" or "loss".
bool isSummaryHeader(std::string_view header);
/// Returns whether the header names metadata about how a sample was collected, such as "camera" or "fold".
bool isMetadataHeader(std::string_view header);

/// The kind of word that marks a header as a score column, from the strongest sign to the weakest.
enum class ScoreWord { Logit, Probability, Other };

struct ScoreHeader {
    ScoreWord word = ScoreWord::Logit;
    /// The rest of the header, such as "cat" for "logit_cat" or "cat_prob".
    std::string className;
};

std::optional<ScoreHeader> scoreHeader(const std::string& header);

}  // namespace beliefscope
