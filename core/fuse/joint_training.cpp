#include "core/fuse/joint_training.h"

#include <cmath>
#include <map>
#include <numeric>

namespace beliefscope {
namespace {

constexpr int kMostSteps = 150;
/// The weight of each parameter's squared change against the summed losses. It acts as a Gaussian prior.
constexpr double kPull = 0.05;

/// Returns the index at which each trainee's parameters begin, followed by their total number.
std::vector<std::size_t> offsetsOf(const std::vector<Trainee>& trainees) {
    std::vector<std::size_t> offsets{0};
    for (const Trainee& trainee : trainees)
        offsets.push_back(offsets.back() + (trainee.learner ? trainee.learner->start().size() : 0));
    return offsets;
}

/// Returns, for each true set, the share of each fused set that lies within it.
std::map<ClassSet, std::vector<double>> sharesWithin(const std::vector<ClassSet>& sets,
                                                     const std::vector<ClassSet>& truths) {
    std::map<ClassSet, std::vector<double>> shares;
    for (const ClassSet& truth : truths) {
        std::vector<double>& own = shares[truth];
        for (std::size_t s = own.size(); s < sets.size(); ++s)
            own.push_back(static_cast<double>(sets[s].intersection(truth).size()) /
                          static_cast<double>(sets[s].size()));
    }
    return shares;
}

}  // namespace

Cost jointCost(const Conjunction& conjunction, const std::vector<Trainee>& trainees,
               const std::vector<ClassSet>& truths) {
    return [&, offsets = offsetsOf(trainees), shares = sharesWithin(conjunction.sets(), truths)](
               std::span<const double> parameters, std::span<double> gradient) {
        const auto partOf = [&](auto all, std::size_t t) {
            return all.subspan(offsets[t], offsets[t + 1] - offsets[t]);
        };
        std::vector<const Matrix<double>*> masses;
        std::vector<Matrix<double>> byMasses;
        for (std::size_t t = 0; t < trainees.size(); ++t) {
            masses.push_back(trainees[t].learner ? &trainees[t].learner->forward(partOf(parameters, t))
                                                 : &trainees[t].held);
            byMasses.emplace_back(truths.size(), masses.back()->columns());
        }
        const double weight = 1 / static_cast<double>(truths.size());
        Conjunction::Masses rows(trainees.size());
        std::vector<std::span<double>> byRows(trainees.size());
        Conjunction::Trace trace;
        double cost = 0;
        for (std::size_t example = 0; example < truths.size(); ++example) {
            for (std::size_t t = 0; t < trainees.size(); ++t) {
                rows[t] = masses[t]->row(example);
                byRows[t] = byMasses[t].row(example);
            }
            conjunction.combine(rows, trace);
            std::vector<double> byFused = shares.at(truths[example]);
            const double all = 1e-200 + std::accumulate(trace.back().begin(), trace.back().end(), 0.0);
            const double right = 1e-220 + std::inner_product(byFused.begin(), byFused.end(), trace.back().begin(), 0.0);
            cost += weight * std::log(all / right);
            for (double& slope : byFused) slope = weight * (1 / all - slope / right);
            conjunction.back(rows, trace, std::move(byFused), byRows);
        }
        for (std::size_t t = 0; t < trainees.size(); ++t) {
            if (trainees[t].learner)
                trainees[t].learner->backward(partOf(parameters, t), std::move(byMasses[t]), partOf(gradient, t));
        }
        return cost;
    };
}

std::vector<std::vector<double>> trainJointly(const Conjunction& conjunction, const std::vector<Trainee>& trainees,
                                              const std::vector<ClassSet>& truths, const Job& job,
                                              const std::string& stage) {
    std::vector<double> start;
    auto work = static_cast<double>(10 * conjunction.cost() * truths.size());
    for (const Trainee& trainee : trainees) {
        if (!trainee.learner) continue;
        std::ranges::copy(trainee.learner->start(), std::back_inserter(start));
        work += trainee.learner->work();
    }
    const Cost loss = jointCost(conjunction, trainees, truths);
    const double pull = kPull / static_cast<double>(truths.size());
    Descent descent(start);
    const auto pulledLoss = [&](std::span<const double> parameters, std::span<double> gradient) {
        double cost = loss(parameters, gradient);
        for (std::size_t i = 0; i < start.size(); ++i) {
            const double change = parameters[i] - start[i];
            cost += pull * change * change;
            gradient[i] += 2 * pull * change;
        }
        return cost;
    };
    descent.run(pulledLoss, affordableSteps(work / 4, kMostSteps), 1e-5, job, stage);

    const std::vector<std::size_t> offsets = offsetsOf(trainees);
    std::vector<std::vector<double>> parameters;
    for (std::size_t t = 0; t < trainees.size(); ++t) {
        const auto part = std::span(descent.best()).subspan(offsets[t], offsets[t + 1] - offsets[t]);
        parameters.emplace_back(part.begin(), part.end());
    }
    return parameters;
}

}  // namespace beliefscope
