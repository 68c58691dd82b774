#pragma once
// This header is private to core. MODEL.json and saved fits mark an evidential model in the same way: "evidence" is
// either true, or an object with "C" and "base_rate".

#include <numeric>

#include "core/base/outputs.h"
#include "core/io/json.h"

namespace beliefscope {

inline std::optional<EvidencePrior> priorIn(const Json& json) {
    if (!has(json, "evidence") || json["evidence"] == false) return std::nullopt;
    const Json& evidence = json["evidence"];
    if (evidence == true) return EvidencePrior();
    EvidencePrior prior{evidence.value("C", 0.0), evidence.value("base_rate", std::vector<double>())};
    const double sum = std::accumulate(prior.baseRate.begin(), prior.baseRate.end(), 0.0);
    if (prior.weight < 0 || (!prior.baseRate.empty() && (std::ranges::min(prior.baseRate) < 0 || sum <= 0)))
        throw UsageError("evidence takes a C above 0, and a base_rate of shares");
    for (double& rate : prior.baseRate) rate /= sum;
    return prior;
}

inline void addPrior(Json& json, const std::optional<EvidencePrior>& prior) {
    if (prior) json["evidence"] = {{"C", prior->weight}, {"base_rate", prior->baseRate}};
}

}  // namespace beliefscope
