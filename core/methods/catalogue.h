#pragma once

#include "core/methods/method.h"

namespace beliefscope {

/// The default comes first.
const std::vector<Method>& methodCatalogue();
const Method& findMethod(std::string_view name);

}  // namespace beliefscope
