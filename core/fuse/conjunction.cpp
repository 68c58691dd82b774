#include "core/fuse/conjunction.h"

#include <map>

#include "core/base/error.h"

namespace beliefscope {
namespace {

constexpr std::size_t kMostSets = 20'000;
constexpr std::size_t kMostTerms = 2'000'000;

}  // namespace

Conjunction::Conjunction(const std::vector<std::vector<Portion>>& sources, int classCount)
    : sets_{ClassSet::all(classCount)} {
    for (const std::vector<Portion>& portions : sources) {
        // The sets are indexed by fine class, so that sets which do not intersect are never compared.
        std::vector<std::vector<std::uint32_t>> holders(classCount);
        for (std::uint32_t p = 0; p < portions.size(); ++p) {
            for (const int k : portions[p].set.classes()) holders[k].push_back(p);
        }
        Stage& stage = stages_.emplace_back();
        std::map<ClassSet, std::uint32_t> places;
        for (std::uint32_t before = 0; before < sets_.size(); ++before) {
            std::map<std::uint32_t, std::vector<int>> common;
            for (const int k : sets_[before].classes()) {
                for (const std::uint32_t p : holders[k]) common[p].push_back(k);
            }
            for (const auto& [p, classes] : common) {
                const std::uint32_t after = places.try_emplace(ClassSet(classes), places.size()).first->second;
                stage.terms.push_back({before, static_cast<std::uint32_t>(portions[p].mass), after, portions[p].share});
            }
            if (places.size() > kMostSets || stage.terms.size() > kMostTerms)
                throw InputError(
                    "the models' classes overlap in too many ways to be fused; map fewer of them to the same fine "
                    "classes");
        }
        stage.setCount = places.size();
        sets_.assign(places.size(), {});
        for (const auto& [set, place] : places) sets_[place] = set;
    }
}

std::size_t Conjunction::cost() const {
    std::size_t terms = 0;
    for (const Stage& stage : stages_) terms += stage.terms.size();
    return terms;
}

void Conjunction::combine(const Masses& masses, Trace& trace) const {
    trace.resize(stages_.size() + 1);
    trace.front().assign(1, 1);
    for (std::size_t s = 0; s < stages_.size(); ++s) {
        trace[s + 1].assign(stages_[s].setCount, 0);
        for (const Term& term : stages_[s].terms)
            trace[s + 1][term.after] += trace[s][term.before] * masses[s][term.mass] * term.share;
    }
}

void Conjunction::back(const Masses& masses, const Trace& trace, std::vector<double> byResult,
                       const std::vector<std::span<double>>& byMasses) const {
    for (std::size_t s = stages_.size(); s-- > 0;) {
        std::vector<double> byBefore(trace[s].size());
        for (const Term& term : stages_[s].terms) {
            const double byProduct = byResult[term.after] * term.share;
            byBefore[term.before] += byProduct * masses[s][term.mass];
            byMasses[s][term.mass] += byProduct * trace[s][term.before];
        }
        byResult = std::move(byBefore);
    }
}

}  // namespace beliefscope
