#pragma once

#include "core/io/tables/table_content.h"

namespace beliefscope {

/// How a table's rows become points that distances can be taken between. A column of words becomes one indicator for
/// each word, and a missing value its column's mean.
class AttributeCoding {
public:
    /// Throws InputError, in the name of `file`, where the words are too many.
    AttributeCoding(const Attributes& table, const std::filesystem::path& file);

    /// For a table that has the same columns and numbers its words alike.
    Matrix<float> pointsOf(const Attributes& table) const;
    const std::vector<std::string>& names() const { return names_; }

private:
    std::vector<std::string> names_;
    std::vector<float> means_;
};

/// A warning, where the table lacks any values.
std::optional<std::string> noteOnMissing(const Attributes& table, const std::string& name);

}  // namespace beliefscope
