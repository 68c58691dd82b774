#pragma once

#include "core/belief/rules.h"

namespace beliefscope {

/// Returns the rules that choose the act of least risk Σ m(B) · Λ(B) (Denœux 1997). Λ is the act's largest, smallest or
/// mean loss over the classes of B, or a mix of the first two. The acts are:
///
///     a class      which costs 1 where it is wrong
///     reject       which costs the same whatever the truth, and answers Ω
///     unknown      which costs nothing for a sample of no class, and answers ∅
///
/// When the "unknown" act is allowed, Ω also includes the case that the sample is of no known class. A tie goes to the
/// act that is listed first.
std::vector<Rule> riskRules();

}  // namespace beliefscope
