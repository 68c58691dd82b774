#pragma once

#include <map>
#include <string>

#include "core/base/rows.h"
#include "core/base/shared_rows.h"

namespace beliefscope {

// The names of the two labels that are no class. Exported folders and tables have them, and they are read back.
inline constexpr const char* kOutOfDomainLabel = "(foreign)";
inline constexpr const char* kUnlabelledFolder = "(unlabelled)";

/// The classes of a study and each sample's label. Changing a label, adding a class or choosing the reference samples
/// copies no array and renumbers no row.
struct Labels {
    /// The classes of the study's first model, followed by any that the user added.
    std::vector<std::string> classes;
    /// Each row's label as it was read: an index into `classes`, kUnlabelled or kOutOfDomain.
    SharedList<int> given;
    /// The labels that replace the given ones, by row.
    std::map<std::size_t, int> corrections;
    /// The sorted rows that replace the reference set. It is null unless the user chose some.
    std::shared_ptr<const Rows> reference;
    /// The classes of each row whose label is a set, such as "crack or fray". Everywhere else it counts as unlabelled.
    std::map<std::size_t, std::vector<int>> sets;
    /// The sorted rows that the model or its head was trained on. A method may be fitted on them, but they calibrate
    /// nothing and count in no metric.
    Rows training;
    /// The sorted rows that were drawn at random and labelled, to measure a head that never sees them.
    Rows random;

    int of(std::size_t row) const {
        const auto corrected = corrections.find(row);
        return corrected == corrections.end() ? given[row] : corrected->second;
    }
};

}  // namespace beliefscope
