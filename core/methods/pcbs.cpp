// PCBS, partial classification by bell-shaped functions (Xie 2022, section 6.2), exactly as published. A class's
// possibility is the mean of K bells, one for each logit, fitted to that class's reference samples.
//
// On deep networks a wrong class shares most of its bells with the right one, so Ω usually wins.

#include <fmt/core.h>

#include <cmath>

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/methods/method.h"

namespace beliefscope {
namespace {

Parameter quantileParameter() {
    return {.name = "q",
            .title = "Tail share q",
            .help =
                "Each bell is at half height at the q and 1 − q quantiles of its logit. A larger q makes "
                "narrower bells, and more samples unknown.",
            .initial = 0.05,
            .minimum = 0,
            .maximum = 0.49};
}

/// 1/(1 + |(o − c)/a|^(2b)), with a = (H − L)/2, b = (H − L)/(max − H), c = (H + L)/2 for the quantiles L and H.
class Bell {
public:
    Bell(std::span<const double> sorted, double q)
        : low_(quantileOfSorted(sorted, q)), high_(quantileOfSorted(sorted, 1 - q)) {
        if (high_ > low_ && sorted.back() > high_) power_ = 2 * (high_ - low_) / (sorted.back() - high_);
    }

    double operator()(double logit) const {
        if (power_ == 0) return logit >= low_ && logit <= high_ ? 1 : 0;
        return 1 / (1 + std::pow(std::abs((2 * logit - high_ - low_) / (high_ - low_)), power_));
    }

private:
    double low_;
    double high_;
    double power_ = 0;  ///< 0 stands for the limiting cases, max = H and H = L: a box from L to H
};

std::vector<Bell> fitBells(const Matrix<float>& logits, const Rows& members, double q) {
    std::vector<Bell> bells;
    std::vector<double> column(members.size());
    for (std::size_t j = 0; j < logits.columns(); ++j) {
        for (std::size_t i = 0; i < members.size(); ++i) column[i] = logits(members[i], j);
        std::sort(column.begin(), column.end());
        bells.emplace_back(column, q);
    }
    return bells;
}

class Pcbs : public FittedMethod {
public:
    explicit Pcbs(const FitInput& input) : bells_(input.outputs.classCount()) {
        std::vector<Rows> members(bells_.size());
        for (const std::size_t row : input.rows) {
            if (input.labels[row] >= 0) members[input.labels[row]].push_back(row);
        }
        const double q = valueOf(quantileParameter(), input.parameters);
        parallelFor(bells_.size(), 1, input.job, [&](std::size_t k, std::size_t /*end*/) {
            if (members[k].size() >= 2) bells_[k] = fitBells(input.outputs.logits, members[k], q);
        });
        warnAboutUnfitted(input.classNames);
    }

    Assessment assess(const Outputs& outputs) const override {
        Assessment result{Beliefs::nested(outputs.size(), outputs.classCount())};
        std::vector<double> possibilities(bells_.size());
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            for (std::size_t k = 0; k < bells_.size(); ++k) possibilities[k] = possibility(k, outputs.logits.row(i));
            rankDownwards(possibilities, result.beliefs.editOrder(i));
            std::sort(possibilities.begin(), possibilities.end(), std::greater());
            result.beliefs.setFromPossibilities(i, possibilities);
            result.novelty.push_back(1 - possibilities.front());
        }
        return result;
    }

private:
    double possibility(std::size_t classIndex, std::span<const float> logits) const {
        double sum = 0;
        for (std::size_t j = 0; j < bells_[classIndex].size(); ++j) sum += bells_[classIndex][j](logits[j]);
        return sum / static_cast<double>(logits.size());
    }

    void warnAboutUnfitted(const std::vector<std::string>& classNames) {
        std::vector<std::string> unfitted;
        for (std::size_t k = 0; k < bells_.size(); ++k) {
            if (bells_[k].empty()) unfitted.push_back(classNames[k]);
        }
        if (unfitted.empty()) return;
        warnings.push_back(fmt::format("PCBS has fewer than two reference samples of {}, so their possibility is 0.",
                                       listInWords(unfitted, "and")));
    }

    std::vector<std::vector<Bell>> bells_;  ///< by class, then by logit
};

}  // namespace

Method pcbsMethod() {
    return {.name = "pcbs",
            .title = "PCBS (bell shapes)",
            .description =
                "Partial classification by bell-shaped functions: a class is possible as far as each "
                "logit lies where that class's reference samples have it. It draws closed regions around "
                "the classes of a small network. On deep networks it mostly says \"anything\".",
            .formula = "πᵢ = mean over the logits j of 1/(1 + |(oⱼ − cᵢⱼ)/aᵢⱼ|^(2bᵢⱼ))",
            .needs = {.reference = true, .labels = true},
            .parameters = {quantileParameter()},
            .fit = [](const FitInput& input) { return std::make_unique<Pcbs>(input); }};
}

}  // namespace beliefscope
