#include "core/audit/duplicates.h"

#include <mutex>

#include "core/base/disjoint_sets.h"
#include "core/base/parallel.h"
#include "core/io/images/likeness.h"
#include "core/learn/near_pairs.h"
#include "core/run/output_cache.h"
#include "core/run/runner.h"

namespace beliefscope {
namespace {

constexpr const char* kLookingForCopies = "Looking for duplicates";
constexpr std::size_t kCandidatesOfEach = 6;

std::optional<Image> imageIfReadable(const ImageSource& image) try { return image.load(); } catch (const InputError&) {
    return std::nullopt;
}

/// The miniatures of the rows that have a readable image.
struct Miniatures {
    Rows rows;
    Matrix<float> values;
};

void addMiniatures(Miniatures& all, const Study& study, const SampleSet& set, const Job& job) {
    Rows rows = set.rows();
    std::erase_if(rows, [&](std::size_t row) { return !study.image(row).exists(); });
    if (rows.empty()) return;
    const Outputs none{Matrix<float>(0, Miniature().size())};
    std::optional<OutputCache> cache;
    if (runnerOf(study).usesCache && !set.path.empty() && !study.image(rows[0]).file.empty())
        cache.emplace(std::string(study.image(rows[0]).followsExif ? "upright " : "") + "miniatures of " +
                          fs::absolute(set.path).string(),
                      none);

    std::vector<std::string> keys(rows.size());
    std::vector<std::optional<Miniature>> found(rows.size());
    std::mutex storing;
    parallelFor(rows.size(), 16, job, kLookingForCopies, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const ImageSource& source = study.image(rows[i]);
            Outputs entry = none;
            if (cache) keys[i] = OutputCache::keyOf(study.id(rows[i]), source.file.c_str());
            if (cache && !keys[i].empty() && cache->fetch(keys[i], entry)) {
                std::ranges::copy(entry.logits.row(0), found[i].emplace().begin());
            } else if (const auto image = imageIfReadable(source)) {
                entry.logits.appendRow(found[i].emplace(miniatureOf(*image)));
                entry.features = {1, 0};
                const std::scoped_lock lock(storing);
                if (cache && !keys[i].empty()) cache->store({keys[i]}, entry);
            }
        }
    });
    if (cache) cache->keepOnly(keys);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (const auto& miniature = found[i]) {
            all.rows.push_back(rows[i]);
            all.values.appendRow(*miniature);
        }
    }
}

void joinByPixels(DisjointSets& groups, const Miniatures& miniatures, const Study& study, const Job& job) {
    if (miniatures.rows.size() < 2) return;
    std::vector<NearPair> pairs = nearPairs(miniatures.values, kFurthestMiniatures, kCandidatesOfEach, job);
    std::erase_if(pairs, [&](const NearPair& pair) {
        return !mayBeCopies(miniatures.values.row(pair.point), miniatures.values.row(pair.neighbour));
    });
    auto candidates = collect<std::pair<std::size_t, std::size_t>>(pairs, [&](const NearPair& pair) {
        return std::minmax(miniatures.rows[pair.point], miniatures.rows[pair.neighbour]);
    });
    std::ranges::sort(candidates);
    candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());

    std::mutex joining;
    const auto areJoined = [&](std::size_t one, std::size_t other) {
        const std::scoped_lock lock(joining);
        return groups.firstOf(one) == groups.firstOf(other);
    };
    parallelFor(candidates.size(), 16, job, "Comparing the likely duplicates", [&](std::size_t begin, std::size_t end) {
        for (const auto& [one, other] : std::span(candidates).subspan(begin, end - begin)) {
            if (areJoined(one, other)) continue;
            const auto first = imageIfReadable(study.image(one));
            const auto second = imageIfReadable(study.image(other));
            if (!first || !second || !areCopies(*first, *second)) continue;
            const std::scoped_lock lock(joining);
            groups.join(one, other);
        }
    });
}

void joinByFeatures(DisjointSets& groups, const Miniatures& miniatures, const Study& study, const Job& job) {
    const Rows rows = study.rows();
    if (miniatures.rows.size() == rows.size() || !study.hasOutputs()) return;
    std::vector<bool> hasImage(study.size());
    for (const std::size_t row : miniatures.rows) hasImage[row] = true;
    const Repeats repeats = findRepeats(study.outputs(), rows, job);
    for (const auto& [row, first] : repeats.firsts) {
        if (!hasImage[row] || !hasImage[first]) groups.join(row, first);
    }
}

}  // namespace

bool labelsDiffer(const Study& study, const Rows& rows) {
    std::vector<int> labels = study.labelsOf(rows);
    std::erase(labels, kUnlabelled);
    return std::ranges::adjacent_find(labels, std::not_equal_to()) != labels.end();
}

Duplicates findDuplicates(const Study& study, const Job& job) {
    Miniatures miniatures;
    for (const SampleSet& set : study.sets) addMiniatures(miniatures, study, set, job);
    DisjointSets joined(study.size());
    joinByPixels(joined, miniatures, study, job);
    joinByFeatures(joined, miniatures, study, job);

    std::map<std::size_t, Rows> members;
    for (std::size_t row = 0; row < study.size(); ++row) {
        if (joined.firstOf(row) != row) members[joined.firstOf(row)];
    }
    for (const std::size_t row : study.rows()) {
        if (const auto group = members.find(joined.firstOf(row)); group != members.end()) group->second.push_back(row);
    }
    Duplicates duplicates;
    for (auto& [least, group] : members) {
        const bool startsInReference = study.setOf(group.front()).role == Role::Reference;
        for (const std::size_t row : std::span(group).subspan(1)) {
            duplicates.originals[row] = group.front();
            if (startsInReference && study.setOf(row).role == Role::Data) duplicates.leaks.push_back(row);
        }
        duplicates.groups.push_back(std::move(group));
    }
    std::ranges::stable_sort(duplicates.groups, std::greater(), &Rows::size);
    return duplicates;
}

}  // namespace beliefscope
