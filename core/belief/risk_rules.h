#pragma once

#include "core/belief/rules.h"

namespace beliefscope {

/// The act of least risk Σ m(B) · Λ(B) (Denœux 1997), where Λ is the act's largest, smallest or mean loss over the
/// classes of B, or a mix of the first two. The acts are:
///
///     a class      which costs 1 where it is wrong
///     reject       which costs the same whatever the truth, and answers Ω
///     unknown      which costs nothing for a sample of no class, and answers ∅
///
/// With the last, Ω counts such a sample among its cases. A tie goes to the act that is listed first.
std::vector<Rule> riskRules();

}  // namespace beliefscope
