#include "core/belief/beliefs.h"

#include "core/base/statistics.h"

namespace beliefscope {

Beliefs Beliefs::nested(std::size_t samples, int classCount) {
    Beliefs beliefs;
    beliefs.classCount_ = classCount;
    beliefs.order_ = Matrix<int>(samples, classCount);
    beliefs.masses_ = Matrix<float>(samples, classCount + 1);
    return beliefs;
}

Beliefs Beliefs::over(std::vector<ClassSet> focalSets, std::size_t samples, int classCount) {
    if (focalSets.empty()) throw std::invalid_argument("beliefs need a focal set");
    Beliefs beliefs;
    beliefs.classCount_ = classCount;
    beliefs.masses_ = Matrix<float>(samples, focalSets.size());
    beliefs.sharedSets_ = std::move(focalSets);
    return beliefs;
}

Beliefs Beliefs::overClasses(std::size_t samples, int classCount) {
    return over(setsOfSize(classCount, 1), samples, classCount);
}

Beliefs Beliefs::overClassesAndAll(std::size_t samples, int classCount) {
    std::vector<ClassSet> sets = setsOfSize(classCount, 1);
    sets.push_back(ClassSet::all(classCount));
    return over(std::move(sets), samples, classCount);
}

Beliefs Beliefs::ofOpinions(std::size_t samples, EvidencePrior prior) {
    Beliefs beliefs = overClassesAndAll(samples, static_cast<int>(prior.baseRate.size()));
    beliefs.prior_ = std::move(prior);
    return beliefs;
}

Beliefs Beliefs::blank(std::size_t samples) const {
    Beliefs beliefs = isNested() ? nested(samples, classCount_) : over(sharedSets_, samples, classCount_);
    beliefs.prior_ = prior_;
    return beliefs;
}

double Beliefs::massOf(std::size_t sample, std::span<const int> classes) const {
    if (isNested()) {
        const auto prefix = focalSet(sample, classes.size());
        return std::is_permutation(prefix.begin(), prefix.end(), classes.begin()) ? masses_(sample, classes.size()) : 0;
    }
    for (std::size_t index = 0; index < sharedSets_.size(); ++index) {
        if (sharedSets_[index].matches(classes)) return masses_(sample, index);
    }
    return 0;
}

double Beliefs::plausibility(std::size_t sample, int classIndex) const {
    double sum = 0;
    for (std::size_t index = focalCount(); index-- > 0;) {
        if (isNested() || sharedSets_[index].contains(classIndex)) sum += masses_(sample, index);
        if (isNested() && order_(sample, index - 1) == classIndex) break;
    }
    return sum;
}

double Beliefs::beliefIn(std::size_t sample, const ClassSet& set) const {
    double sum = 0;
    for (std::size_t index = 0; index < focalCount(); ++index) {
        const auto focal = focalSet(sample, index);
        if (!focal.empty() && focal.size() <= set.size() &&
            std::all_of(focal.begin(), focal.end(), [&](int k) { return set.contains(k); }))
            sum += masses_(sample, index);
    }
    return sum;
}

Support Beliefs::support(std::size_t sample) const {
    Support result(classCount_);
    const auto mass = masses_.row(sample);
    if (!isNested()) {
        for (std::size_t index = 0; index < mass.size(); ++index) result.add(focalSet(sample, index), mass[index]);
        for (std::size_t k = 0; k < prior_.baseRate.size(); ++k)
            result.pignistic[k] = mass[k] + prior_.baseRate[k] * mass.back();
        return result;
    }
    double pignistic = 0;
    double plausibility = 0;
    for (int rank = classCount_; rank >= 1; --rank) {
        pignistic += double{mass[rank]} / rank;
        plausibility += mass[rank];
        result.pignistic[order_(sample, rank - 1)] = pignistic;
        result.plausibility[order_(sample, rank - 1)] = plausibility;
    }
    result.belief[order_(sample, 0)] = mass[1];
    result.unknown = mass[0];
    return result;
}

int Beliefs::bestClass(std::size_t sample, const Support& itsSupport) const {
    // The ranking tells the classes apart even when all the mass is on Ω.
    if (isNested()) return order_(sample, 0);
    const auto& pignistic = itsSupport.pignistic;
    return static_cast<int>(std::max_element(pignistic.begin(), pignistic.end()) - pignistic.begin());
}

std::vector<int> Beliefs::ranking(std::size_t sample) const {
    if (isNested()) return {order_.row(sample).begin(), order_.row(sample).end()};
    std::vector<int> order(classCount_);
    rankDownwards(support(sample).pignistic, order);
    return order;
}

std::optional<Opinion> Beliefs::opinion(std::size_t sample) const {
    if (prior_.baseRate.empty()) return std::nullopt;
    const auto mass = masses_.row(sample);
    return Opinion::fromBelief({mass.begin(), mass.end() - 1}, mass.back(), prior_);
}

void Beliefs::setFromPossibilities(std::size_t sample, std::span<const double> falling) {
    double previous = 1;
    for (int j = 0; j < classCount_; ++j) {
        masses_(sample, j) = static_cast<float>(previous - falling[j]);
        previous = falling[j];
    }
    masses_(sample, classCount_) = static_cast<float>(previous);
}

void Beliefs::copySample(std::size_t sample, const Beliefs& source, std::size_t sourceSample) {
    masses_.setRow(sample, source.masses_.row(sourceSample));
    if (isNested()) order_.setRow(sample, source.order_.row(sourceSample));
}

}  // namespace beliefscope
