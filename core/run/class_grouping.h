#pragma once

#include "core/base/job.h"
#include "core/io/models/group_file.h"
#include "core/study/study.h"

namespace beliefscope {

/// Sets the groups of a complete study's classes. They come from the first of these that has any: the user's file,
/// nested folders, WordNet, and the last layer's weights. The last two serve only a study of many classes.
void groupClasses(Study& study, const std::optional<GroupFile>& listed, const Job& job = {});

/// Returns the study's groups after its classes have changed.
std::shared_ptr<const ClassGroups> carriedGroups(const Study& study);

}  // namespace beliefscope
