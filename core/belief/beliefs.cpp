#include "core/belief/beliefs.h"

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

Beliefs Beliefs::blank(std::size_t samples) const {
    return isNested() ? nested(samples, classCount_) : over(sharedSets_, samples, classCount_);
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

Support Beliefs::support(std::size_t sample) const {
    Support result(classCount_);
    const auto mass = masses_.row(sample);
    if (!isNested()) {
        for (std::size_t index = 0; index < mass.size(); ++index) result.add(focalSet(sample, index), mass[index]);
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
    // The ranking still tells the classes apart where all the mass is on Ω.
    if (isNested()) return order_(sample, 0);
    const auto& pignistic = itsSupport.pignistic;
    return static_cast<int>(std::max_element(pignistic.begin(), pignistic.end()) - pignistic.begin());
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
