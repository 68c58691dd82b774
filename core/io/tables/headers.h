#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace beliefscope {

// What a column's header says of it. Case does not matter, and _ stands for a space.

/// For a header such as "label" or "class"; the lower, the more surely it is the class.
std::optional<std::size_t> classHeaderRank(std::string_view header);
bool isIdHeader(std::string_view header);
/// What pandas and R write above the row numbers.
bool isIndexHeader(std::string_view header);
/// Something worked out from a model's scores, such as "pred" or "loss".
bool isSummaryHeader(std::string_view header);
/// Something about how a sample was taken, such as "camera" or "fold".
bool isCircumstanceHeader(std::string_view header);

/// From the surest down.
enum class ScoreWord { Logit, Probability, Other };

struct ScoreHeader {
    ScoreWord word = ScoreWord::Logit;
    /// "cat", for "logit_cat" or "cat_prob".
    std::string className;
};

std::optional<ScoreHeader> scoreHeader(const std::string& header);

}  // namespace beliefscope
