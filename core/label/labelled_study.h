#pragma once

#include <memory>

#include "core/study/marks.h"

namespace beliefscope {

/// Returns the study with the user's labels and classes in place of the given ones, and nothing else changed.
Study withUserLabels(Study study, const Marks& marks);

/// Returns the study as the user's labels make it. The network does not run, and no row changes its number.
///
/// A backbone gets a head once two classes have labels, and any other model gains the classes that the user added. The
/// labelled samples of the `RandomDraw` then join the reference set, and the other labelled ones train the head.
///
/// If the marks change nothing, it returns the same pointer.
std::shared_ptr<const Study> learnFrom(const Marks& marks, std::shared_ptr<const Study> opened, const Job& job = {});

}  // namespace beliefscope
