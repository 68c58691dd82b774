#pragma once

#include "core/io/tables/table_content.h"

namespace beliefscope {

/// Encodes a table's rows as points, so that distances can be measured between them. A categorical column is one-hot
/// encoded, and a missing value is replaced by its column's mean.
class AttributeCoding {
public:
    /// Throws an InputError that names `file` if a categorical column has too many levels.
    AttributeCoding(const Attributes& table, const fs::path& file);

    /// Encodes a table. It must have the same columns and levels as the one given to the constructor.
    Matrix<float> pointsOf(const Attributes& table) const;
    const std::vector<std::string>& names() const { return names_; }

private:
    std::vector<std::string> names_;
    std::vector<float> means_;
};

/// Returns a warning if the table has missing values.
std::optional<std::string> noteOnMissing(const Attributes& table, const std::string& name);

}  // namespace beliefscope
