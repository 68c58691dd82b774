#pragma once

#include "core/fuse/fusion.h"

namespace beliefscope {

/// The accuracy of one way of joining the models, on the labelled data.
struct StrategyScore {
    /// One of mfe, pmf, bf, pfc and efc, or a model's name for that model alone.
    std::string name;
    std::string title;
    std::string description;
    /// It is empty if the strategy cannot run, as when it needs a labelled reference set.
    std::optional<double> accuracy;
    /// The accuracy after the models' last layers were trained together through the fusion.
    std::optional<double> fineTuned;
    bool isAlone = false;
};

/// Scores the five strategies of Tong, Xu and Denœux (2021), and then each model alone. Throws InputError if the data
/// has no labels.
std::vector<StrategyScore> compareStrategies(const Fusion& fusion, bool fineTunes, const Job& job = {});

}  // namespace beliefscope
