#pragma once

#include "core/audit/audit.h"
#include "core/study/marks.h"
#include "core/study/spec.h"

namespace beliefscope {

/// The selected samples, with everything that an export needs.
struct ExportedSelection {
    /// It is null for a backbone with no head. The samples can then be copied by label or by tag, and nothing else.
    std::shared_ptr<const Analysis> analysis;
    Rows rows;
    RejectPoint reject;
    RowMarks marks;
    /// The study's files and folders, which an export must never write to.
    StudySpec sources;
    /// An audit that was made earlier, if there is one.
    std::shared_ptr<const Audit> audit;
    std::shared_ptr<const Study> study = analysis ? analysis->study : nullptr;
};

void exportCsv(const ExportedSelection& selection, const fs::path& file, const Job& job = {});

enum class FolderBy {
    Label,  ///< the corrected label, if there is one
    Decision,
    Tag,  ///< one copy for each tag
};

struct Copies {
    std::size_t count = 0;
    /// The reason for each image that could not be read.
    std::vector<std::string> skipped;
};

/// Copies the images into folders. No file is replaced: a name that is taken gains a number. Samples that have no
/// image are passed over, and an image that cannot be read is skipped and listed.
Copies exportCopies(const ExportedSelection& selection, FolderBy by, const fs::path& folder, const Job& job = {});

}  // namespace beliefscope
