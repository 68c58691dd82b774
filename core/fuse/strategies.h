#pragma once

#include "core/fuse/fusion.h"

namespace beliefscope {

/// How well one way of joining the models does on the labelled data.
struct StrategyScore {
    /// mfe, pmf, bf, pfc or efc; or a model's name, for that model alone.
    std::string name;
    std::string title;
    std::string description;
    /// Nothing where it cannot run, as without a labelled reference set to learn from.
    std::optional<double> accuracy;
    /// After the models' last layers have been trained together through the fusion.
    std::optional<double> fineTuned;
    bool isAlone = false;
};

/// The five of Tong, Xu and Denœux (2021), then each model alone. Throws InputError without labels to score them by.
std::vector<StrategyScore> compareStrategies(const Fusion& fusion, bool fineTunes, const Job& job = {});

}  // namespace beliefscope
