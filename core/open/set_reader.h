#pragma once

#include "core/io/tables/table_scores.h"
#include "core/open/label_file.h"

namespace beliefscope {

/// What is known of a set from outside it.
struct SetContext {
    Role role = Role::Data;
    TableOptions table;
    KindHints hints;
    /// Taken where a table's own content leaves its kind open.
    std::optional<TableKind> likelyKind;
};

/// Reads a folder of images, one image, saved outputs, an .npy array, a table or an IDX file. Throws a Question for a
/// table that could as well be logits as attributes.
SetSource readSet(const std::filesystem::path& path, const SetContext& context, std::vector<std::string>& warnings,
                  const Job& job);

}  // namespace beliefscope
