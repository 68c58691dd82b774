#include "core/label/head_training.h"

#include <cmath>
#include <set>
#include <utility>

#include "core/base/statistics.h"
#include "core/learn/eigen.h"
#include "core/methods/feature_space.h"

namespace beliefscope {
namespace {

constexpr double kHeadC = 100;
constexpr std::size_t kMostOldSamples = 600;
constexpr std::size_t kMostAdoptable = 3000;
constexpr std::size_t kAdoptedToKeep = 40;
constexpr int kAdoptionRounds = 4;
constexpr double kLeastProbabilityToAdopt = 0.6;
constexpr double kMostBorderlineForEachAdopted = 0.6;

Rows inLabellingOrder(Rows rows, const RowMarks& marks, std::uint64_t seed) {
    rows = shuffled(std::move(rows), seed);
    std::ranges::stable_sort(rows, {}, [&](std::size_t row) {
        const auto mark = marks.find(row);
        if (mark == marks.end()) return 0;
        return (mark->second.earlier.empty() ? mark->second.label : mark->second.earlier.front()).step;
    });
    return rows;
}

/// Returns one row in `step` from each class.
Rows spreadOverClasses(const Study& study, const Rows& rows, std::size_t step) {
    auto keyed = collect<std::pair<int, std::size_t>>(
        shuffled(rows, study.seed), [&](std::size_t row) { return std::pair(study.classOf(row), row); });
    std::ranges::stable_sort(keyed, {}, &std::pair<int, std::size_t>::first);
    Rows some;
    for (std::size_t i = step - 1; i < keyed.size(); i += step) some.push_back(keyed[i].second);
    return some;
}

}  // namespace

HeadTraining::HeadTraining(const Study& study, const std::vector<int>& ofOwn, const RowMarks& marks,
                           const RandomDraw& draw)
    : study_(study) {
    for (int own = 0; own < study.outputs().classCount(); ++own) {
        untrained_.kept.resize(std::max(keptCount(), ofOwn[own] + 1));
        untrained_.kept[ofOwn[own]].push_back(own);
    }
    learnedCount_ = static_cast<int>(study.labels.classes.size()) - keptCount();
    if (learnedCount_ == 0 || !study.outputs().hasFeatures()) return;

    const std::set<std::size_t> drawn(draw.labelled.begin(), draw.labelled.end());
    for (const std::size_t row : study.examined()) {
        const bool counts = study.model().isBackbone || (marks.contains(row) && marks.at(row).hasLabel());
        if (counts && !drawn.contains(row) && !classesOf(row).empty()) labelled_.push_back(row);
    }
    labelled_ = inLabellingOrder(std::move(labelled_), marks, study.seed);
    if (!canLearn()) return;
    if (keptCount() > 0) findOtherSamples(draw);

    // Added images come last and are left out, so that they do not change the head.
    const SampleSet& last = study.samples.sets.back();
    const Matrix<float> some =
        study.outputs().features.select(subsample(2000, rowRange(0, last.role == Role::Added ? last.begin : last.end)));
    centre_.resize(some.columns());
    asEigen(centre_) = asEigen(some).colwise().mean();
    scale_ = std::max(1e-12F, asEigen(some).norm() / std::sqrt(static_cast<float>(some.rows())));
}

std::vector<int> HeadTraining::classesOf(std::size_t row) const {
    const auto set = study_.labels.sets.find(row);
    std::set<int> classes;
    for (const int k : set != study_.labels.sets.end() ? set->second : std::vector{study_.labels.of(row)}) {
        if (k >= 0) classes.insert(k < keptCount() ? learnedCount_ : k - keptCount());
    }
    return {classes.begin(), classes.end()};
}

bool HeadTraining::teachesAddedClass(std::size_t row) const {
    const std::vector<int> classes = classesOf(row);
    return !classes.empty() && classes.back() < learnedCount_;
}

bool HeadTraining::canLearn(std::size_t labels) const {
    const auto some = std::span(labelled_).first(labels);
    if (keptCount() > 0) return std::ranges::any_of(some, [this](std::size_t row) { return teachesAddedClass(row); });
    return std::ranges::any_of(some, [&](std::size_t row) { return classesOf(row) != classesOf(some.front()); });
}

/// The model's own training samples serve best. Without them, a part of the reference set or of the data is borrowed,
/// and then calibrates and measures nothing.
void HeadTraining::findOtherSamples(const RandomDraw& draw) {
    Rows rows = study_.labels.training;
    const bool borrows = rows.empty();
    if (borrows) rows = study_.setToFitOn().rows();
    std::set<std::size_t> taken(labelled_.begin(), labelled_.end());
    for (const Rows* drawn : {&draw.labelled, &draw.waiting}) taken.insert(drawn->begin(), drawn->end());
    std::erase_if(rows, [&](std::size_t row) {
        const int label = study_.labels.of(row);
        return taken.contains(row) || label == kOutOfDomain || label >= keptCount();
    });
    rows = spreadOverClasses(study_, rows, std::max<std::size_t>(borrows ? 4 : 1, rows.size() / kMostOldSamples));
    old_ = borrows && study_.reference() == nullptr ? withoutLookalikes(std::move(rows)) : std::move(rows);

    taken.insert(old_.begin(), old_.end());
    adoptable_ = study_.untrained(study_.examined());
    std::erase_if(adoptable_, [&](std::size_t row) {
        return taken.contains(row) || study_.labels.corrections.contains(row) || study_.setOf(row).role == Role::Added;
    });
    adoptable_ = subsample(kMostAdoptable, std::move(adoptable_));
}

/// The data holds more samples of the added classes. They lie nearer to the mean of one of those than to the mean of
/// the class that the model gives them.
Rows HeadTraining::withoutLookalikes(Rows rows) const {
    std::map<int, Rows> members;
    for (const std::size_t row : rows) members[study_.classOf(row)].push_back(row);
    for (const std::size_t row : labelled_) {
        if (teachesAddedClass(row)) members[-1 - classesOf(row).front()].push_back(row);
    }
    const SharedMatrix& features = study_.outputs().features;
    std::map<int, FeatureCentre> centres;
    for (const auto& [k, own] : members) centres.try_emplace(k, features, own);
    std::erase_if(rows, [&](std::size_t row) {
        const double own = centres.at(study_.classOf(row)).distanceOf(features.row(row));
        return std::any_of(centres.begin(), centres.lower_bound(0),
                           [&](const auto& added) { return added.second.distanceOf(features.row(row)) < own; });
    });
    return rows;
}

std::map<std::size_t, std::vector<int>> HeadTraining::adoptedBy(const Head& head) const {
    const Matrix<float> logits = head.logitsOf(study_.outputs().select(adoptable_));
    std::map<std::size_t, std::vector<int>> adopted;
    for (std::size_t i = 0; i < adoptable_.size(); ++i) {
        const int top = argmax(logits.row(i));
        if (top >= keptCount() && softmax(logits.row(i))[top] >= kLeastProbabilityToAdopt)
            adopted[adoptable_[i]] = {top - keptCount()};
    }
    return adopted;
}

std::size_t HeadTraining::countBorderline(const Head& head) const {
    const Matrix<float> logits = head.logitsOf(study_.outputs().select(adoptable_));
    return std::ranges::count_if(rowRange(0, logits.rows()), [&](std::size_t i) {
        const std::vector<double> p = softmax(logits.row(i));
        return std::abs(std::accumulate(p.begin() + keptCount(), p.end(), 0.0) - 0.5) < 0.3;
    });
}

HeadTraining::Fit HeadTraining::fit(std::size_t labels, const Job& job) const {
    std::map<std::size_t, std::vector<int>> known;
    for (const std::size_t row : std::span(labelled_).first(labels)) known[row] = classesOf(row);
    for (const std::size_t row : old_) known[row] = {learnedCount_};
    const Head plain = fitOn(known, job);
    Head head = plain;
    std::map<std::size_t, std::vector<int>> adopted;
    for (int round = 0; round < kAdoptionRounds && !adoptable_.empty(); ++round) {
        auto all = adoptedBy(head);
        if (std::exchange(adopted, all) == all) break;
        all.insert(known.begin(), known.end());
        head = fitOn(all, job);
    }

    // If no gap parts the added classes from the old ones, each round would only take more from the old.
    if (!adopted.empty() && static_cast<double>(countBorderline(head)) >
                                kMostBorderlineForEachAdopted * static_cast<double>(adopted.size())) {
        head = plain;
        adopted.clear();
    }

    std::set<std::size_t> training(study_.labels.training.begin(), study_.labels.training.end());
    for (const auto& [row, label] : known) training.insert(row);
    std::vector<Rows> members(learnedCount_);
    for (const auto& [row, label] : adopted) {
        if (!hasAnyLabel(study_, row) || classesOf(row) == label) members[label.front()].push_back(row);
    }
    for (const Rows& rows : members)
        std::ranges::copy(subsample(kAdoptedToKeep, rows), std::inserter(training, training.end()));
    return {std::move(head), {training.begin(), training.end()}};
}

Head HeadTraining::fitOn(const std::map<std::size_t, std::vector<int>>& labels, const Job& job) const {
    Rows rows;
    LogisticProblem problem{.classCount = learnedCount_, .fixedWeight = std::clamp(keptCount(), 1, 4) * 1.0};
    for (const auto& [row, label] : labels) {
        rows.push_back(row);
        problem.labels.push_back(label);
    }
    problem.points = study_.outputs().features.select(rows);
    asEigen(problem.points) = (asEigen(problem.points).rowwise() - asEigen(centre_)) / scale_;
    for (std::size_t i = 0; keptCount() > 0 && i < rows.size(); ++i) {
        const auto own = study_.outputs().logits.row(rows[i]);
        problem.fixedLogits.push_back(static_cast<float>(logSumExp(own) - std::accumulate(own.begin(), own.end(), 0.0) /
                                                                              static_cast<double>(own.size())));
    }

    Head head = untrained_;
    head.added = fitLogistic(problem, kHeadC, job);
    asEigen(head.added.weights) /= scale_;
    asEigen(head.added.bias) -= asEigen(centre_) * asEigen(head.added.weights).transpose();
    return head;
}

}  // namespace beliefscope
