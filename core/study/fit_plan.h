#pragma once

#include <mutex>

#include "core/methods/repeats.h"
#include "core/study/settings.h"
#include "core/study/study.h"

namespace beliefscope {

/// How much of the reference set a method may be fitted on.
enum class FitShare {
    Whole,
    Half,  ///< the other half is used to choose a threshold
};

/// Finds the repeats among the samples that a study's methods learn from, when they are first asked for. Many threads
/// may use it at once.
class LazyRepeats {
public:
    const Repeats& of(const Study& study, const Job& job = {});

private:
    std::mutex mutex_;
    std::optional<Repeats> found_;
};

/// How a method is to use the reference set.
struct FitPlan {
    FitShare share = FitShare::Whole;
    bool isByClass = false;
    /// Without it, repeats count as samples of their own.
    std::shared_ptr<LazyRepeats> repeats;

    const Repeats& repeatsIn(const Study& study, const Job& job = {}) const;
    bool operator==(const FitPlan&) const = default;
};

/// `known` is an earlier search of the same samples for repeats, if there was one.
FitPlan fitPlanFor(const Settings& settings, std::shared_ptr<LazyRepeats> known = nullptr);

struct ReferenceSplit {
    /// The rows to fit on. The training samples among them come last.
    Rows fitted;
    /// The rows that choose a threshold. There are none unless the plan holds out half.
    Rows heldOut;
};

/// A method that does not learn from the reference set is fitted on no rows, and so can hold out all of them.
ReferenceSplit splitReference(const Study& study, const FitPlan& plan, bool learns, const Job& job = {});

}  // namespace beliefscope
