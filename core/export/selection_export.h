#pragma once

#include "core/analysis/analysis.h"
#include "core/study/marks.h"
#include "core/study/spec.h"

namespace beliefscope {

/// Some samples, with all that an export says of them.
struct ExportedSelection {
    std::shared_ptr<const Analysis> analysis;
    Rows rows;
    RejectPoint reject;
    RowMarks marks;
    /// Its files and folders are never written to.
    StudySpec sources;
};

void exportCsv(const ExportedSelection& selection, const std::filesystem::path& file);

enum class FolderBy {
    Label,  ///< the corrected one, where there is one
    Decision,
    Tag,  ///< a copy for each
};

/// Copies the images into folders. No file is replaced: a name that is taken gains a number. Returns how many copies
/// there are; samples with no image are passed over.
std::size_t exportCopies(const ExportedSelection& selection, FolderBy by, const std::filesystem::path& folder,
                         const Job& job = {});

}  // namespace beliefscope
