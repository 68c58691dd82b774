#include "core/io/arrays/shards.h"

#include <fmt/core.h>

#include <regex>
#include <set>

#include "core/base/limits.h"
#include "core/io/arrays/npz.h"

namespace beliefscope {
namespace {

/// Returns the distinct totals N among the files named shard-i-of-N. The shards of one run all have the same total.
std::set<std::size_t> totalsIn(const fs::path& folder) {
    static const std::regex pattern(R"(shard-\d{5}-of-(\d{5})\.npz)");
    std::set<std::size_t> totals;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry); entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        std::smatch match;
        if (name.starts_with("shard-") && std::regex_match(name, match, pattern)) totals.insert(std::stoul(match[1]));
    }
    return totals;
}

auto formOf(const SavedOutputs& shard) {
    return std::tuple(shard.outputs.classCount(), shard.outputs.features.columns(), shard.outputs.fromProbabilities,
                      shard.labels.empty(), shard.labelNames.empty(), shard.paths.empty(), shard.classes);
}

template <class Value>
void moveOnto(std::vector<Value>& all, std::vector<Value>& some) {
    std::ranges::move(some, std::back_inserter(all));
}

}  // namespace

bool isShardFolder(const fs::path& folder) {
    return !totalsIn(folder).empty();
}

SavedOutputs readShards(const fs::path& folder, LabelUse labels, const Job& job) {
    const std::set<std::size_t> totals = totalsIn(folder);
    if (totals.size() != 1 || totals.contains(0))
        throw InputError(folder, "it holds the shards of different runs; keep those of one");
    const std::size_t total = *totals.begin();
    const auto fileOf = [&](std::size_t index) {
        return folder / fmt::format("shard-{:05}-of-{:05}.npz", index, total);
    };
    std::size_t samples = 0;
    for (std::size_t index = 0; index < total; ++index) {
        if (!fs::exists(fileOf(index)))
            throw InputError(fileOf(index), "this shard is missing; its process may not have finished");
        const NpzReader shard(fileOf(index));
        auto shape = shard.shapeOf("logits");
        if (!shape) shape = shard.shapeOf("probabilities");
        if (shape && shape->size() > 1) requireWithinLimits(folder, samples += shape->at(0), shape->at(1));
    }
    SavedOutputs all = readSavedOutputs(fileOf(0), labels);
    for (std::size_t index = 1; index < total; ++index) {
        job.report({"Reading the shards", index, total});
        SavedOutputs shard = readSavedOutputs(fileOf(index), labels);
        if (formOf(shard) != formOf(all))
            throw InputError(fileOf(index), "its classes or arrays are not those of the first shard");

        for (std::size_t row = 0; row < shard.outputs.size(); ++row) all.outputs.append(shard.outputs, row);
        moveOnto(all.labels, shard.labels);
        moveOnto(all.labelNames, shard.labelNames);
        moveOnto(all.paths, shard.paths);
    }
    return all;
}

}  // namespace beliefscope
