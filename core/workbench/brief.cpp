#include "core/workbench/brief.h"

#include <fmt/core.h>

#include "core/analysis/goal.h"
#include "core/audit/spot_check.h"
#include "core/base/text.h"

namespace beliefscope {
namespace {

constexpr std::size_t kExamplesOfEach = 6;
constexpr std::size_t kKindsOfExamples = 2;
constexpr std::size_t kMostWarningsInBrief = 2;

std::string outOf(Count count) {
    return fmt::format("{} of {} ({:.1f}%)", count.events, count.trials, 100 * count.share());
}

std::string questionOf(const GoalOutcome& goal, const Analysis& analysis) {
    if (goal.kind == GoalOutcome::Kind::Errors)
        return fmt::format(
            "Which of the model's answers can be accepted unchecked, if at most {:g}% of them may be wrong?",
            100 * goal.target);
    if (goal.kind == GoalOutcome::Kind::Coverage)
        return fmt::format("How many classes must an answer name, to hold the true one {:g}% of the time?",
                           100 * goal.target);
    const std::string classes = listInWords(analysis.settings.passClasses, "or");
    return goal.target > 0
               ? fmt::format("Which parts can ship as {} without review, if at most {:g}% of the defects may escape?",
                             classes, 100 * goal.target)
               : fmt::format("Which parts can ship as {} without review, and how many defects escape?", classes);
}

/// Returns how many parts ship, and how many defects are among them.
std::string shippingOf(const Analysis& analysis) {
    const PassCounts counts = passCountsOf(analysis);
    const bool isLabelled = counts.goodReviewed.trials > 0;
    const Count& reviewed = isLabelled ? counts.goodReviewed : counts.allReviewed;
    const std::string shipping =
        fmt::format("Of the {}, {} can ship without review.", isLabelled ? "good parts" : "parts",
                    outOf({reviewed.trials - reviewed.events, reviewed.trials}));
    return counts.escapes.trials == 0
               ? shipping
               : shipping + fmt::format(" Of the defects, {} would ship too.", outOf(counts.escapes));
}

void addWithoutGoal(Brief& brief, const Analysis& analysis, const RejectPoint& reject) {
    const Study& study = *analysis.study;
    const bool rejects = reject.rejected > 0;
    Count right;
    Count rightIfAccepted;
    Count left;
    for (const std::size_t row : analysis.evaluation.rows) {
        const bool isAccepted =
            rejects ? !reject.rejects(analysis.decisions.uncertainty()[row]) : bool{analysis.isSure[row]};
        left.add(!isAccepted);
        if (study.label(row) < 0) continue;
        right.add(analysis.topClass(row) == study.label(row));
        if (isAccepted) rightIfAccepted.add(analysis.topClass(row) == study.label(row));
    }
    brief.question = fmt::format("How far can the model's answers on {} be trusted?", study.title);
    if (right.trials == 0)
        brief.answer.emplace_back("The data has no labels, so the model's accuracy on it is not known.");
    if (right.trials > 0)
        brief.answer.push_back(fmt::format("The model is right on {} of the labelled samples.", outOf(right)));
    if (rightIfAccepted.trials > 0)
        brief.answer.back() += fmt::format(" Where {}, it is right on {}.",
                                           rejects ? "its answer is accepted" : "it is sure", outOf(rightIfAccepted));
    brief.cost.push_back(fmt::format("A person must look at the samples that {}: {}.",
                                     rejects ? "are rejected" : "the model is not sure of", outOf(left)));
    brief.limits.emplace_back(
        "No goal was set, so no rate of errors is promised. The figures describe these samples alone.");
}

void addLimits(Brief& brief, const std::vector<GoalOutcome>& goals, const Analysis& analysis, const Audit& audit) {
    const auto isMet = [](const GoalOutcome& goal) { return goal.isGuaranteed; };
    if (!std::ranges::all_of(goals, isMet))
        brief.limits.emplace_back("The threshold carries no guarantee. The answer above says why.");
    if (std::ranges::any_of(goals, isMet)) {
        brief.limits.emplace_back(
            "The promise holds only while the samples are like those of the reference set. A new camera, supplier or "
            "mix of parts ends it.");
        if (!analysis.settings.isByClass || analysis.pass)
            brief.limits.emplace_back("It is an average. A rare class may fare far worse than the rest.");
    }
    brief.limits.emplace_back("Nothing is promised about a kind of sample that the model has never seen.");
    const std::vector<std::string> warnings = warningsOf(analysis, audit);
    const std::size_t shown = std::min(warnings.size(), kMostWarningsInBrief);
    // The last warnings are those about the reference set and leaks, which bear most on the answer.
    brief.limits.insert(brief.limits.end(), warnings.end() - static_cast<std::ptrdiff_t>(shown), warnings.end());
    if (shown < warnings.size()) brief.limits.back() += " The notes at the end have more warnings.";
}

void addExamples(Brief& brief, const Analysis& analysis, const Audit& audit, const RejectPoint& reject) {
    const auto add = [&](const std::string& title, Rows rows) {
        rows.resize(std::min(rows.size(), kExamplesOfEach));
        if (!rows.empty() && brief.examples.size() < kKindsOfExamples)
            brief.examples.push_back({title, std::move(rows)});
    };
    const auto rowsIn = [&](Group group, Order order) {
        return applyFilter(analysis, {.group = group, .set = analysis.study->dataIndex(), .order = order}, reject).rows;
    };
    add("Defects that pass", rowsIn(Group::Escaped, Order::LeastUncertain));
    if (audit.batch) add("Probably new", audit.batch->newRows());
    add("Sent to review", subsample(kExamplesOfEach, rowsIn(Group::Review, Order::ByName)));
    add("The most confident mistakes", rowsIn(Group::Wrong, Order::LeastUncertain));
    add("The most uncertain", rowsIn(Group::All, Order::MostUncertain));
    add("The surest", rowsIn(Group::Sure, Order::LeastUncertain));
}

}  // namespace

Brief briefOf(const Analysis& analysis, const Audit& audit, const Project& project) {
    const Study& study = *analysis.study;
    const RejectPoint reject = analysis.rejectPoint(project.rejectShare);
    const std::vector<GoalOutcome> goals = goalsOf(analysis);
    Brief brief;
    if (goals.empty()) addWithoutGoal(brief, analysis, reject);
    if (analysis.pass) brief.answer.push_back(shippingOf(analysis));
    for (const GoalOutcome& goal : goals) {
        brief.question += (brief.question.empty() ? "" : " ") + questionOf(goal, analysis);
        brief.answer.insert(brief.answer.end(), {goal.promise, goal.check});
        brief.cost.push_back(goal.cost);
    }
    if (audit.batch) brief.answer.push_back(audit.aboutDrift() + ' ' + audit.aboutWhatIsNew());
    if (!project.marks.empty())
        brief.answer.push_back(spotCheckOf(analysis, randomOrder(study), marksByRow(project.marks, study)).text());
    std::erase(brief.answer, "");
    addLimits(brief, goals, analysis, audit);
    addExamples(brief, analysis, audit, reject);
    return brief;
}

}  // namespace beliefscope
