#pragma once

#include <map>
#include <string>

#include "core/base/rows.h"
#include "core/base/shared_rows.h"

namespace beliefscope {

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

    int of(std::size_t row) const {
        const auto corrected = corrections.find(row);
        return corrected == corrections.end() ? given[row] : corrected->second;
    }

    /// Returns the index of the class with this name, and adds the class if there is none.
    int addClass(const std::string& name) {
        const auto index = std::ranges::find(classes, name) - classes.begin();
        if (index == std::ssize(classes)) classes.push_back(name);
        return static_cast<int>(index);
    }
};

}  // namespace beliefscope
