#pragma once

#include <string>
#include <vector>

#include "core/metrics/two_sample.h"
#include "core/study/marks.h"

namespace beliefscope {

/// How the accuracy on the randomly drawn samples grew with the labels that trained the head.
struct LearningCurve {
    struct Step {
        std::size_t labels = 0;
        Count right;
    };

    /// The last is the present model. It is empty until there is a model and a labelled random sample. A model that has
    /// learned no class has one step, of no labels.
    std::vector<Step> steps;
    /// The present model's results by true class.
    std::vector<Count> byClass;
    /// The step of half the labels, and the samples that the other half made right and wrong.
    std::optional<Step> half;
    std::size_t fixed = 0;
    std::size_t broke = 0;
    /// The number of random samples that were skipped or have no single class, and the number that could still be
    /// drawn.
    std::size_t leftOut = 0;
    std::size_t waiting = 0;

    // Each returns a sentence or two, or nothing if there is nothing to say yet.
    std::string aboutAccuracy() const;
    std::string aboutMoreLabels() const;
    std::string aboutGoal(double accuracy) const;
};

/// `learned` is the result of `learnFrom` for these marks and this opened study.
LearningCurve learningCurveOf(const Study& opened, const Marks& marks, const Study& learned, const Job& job = {});

}  // namespace beliefscope
