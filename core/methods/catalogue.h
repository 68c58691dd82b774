#pragma once

#include "core/methods/method.h"

namespace beliefscope {

/// Returns all methods. The first is the default.
const std::vector<Method>& methodCatalogue();
const Method& findMethod(std::string_view name);

}  // namespace beliefscope
