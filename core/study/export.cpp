#include "core/study/export.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include "core/base/files.h"
#include "core/data/csv.h"
#include "core/data/npz.h"
#include "core/data/saved_outputs.h"
#include "core/study/summary.h"

namespace beliefscope {
namespace fs = std::filesystem;
namespace {

constexpr const char* kSummaryFile = "summary.json";
constexpr const char* kSamplesFile = "samples.csv";
constexpr const char* kOutputsFile = "outputs.npz";
constexpr const char* kBeliefsFile = "beliefs.npz";

std::string_view verdictName(Verdict verdict) {
    switch (verdict) {
        case Verdict::Sure: return "sure";
        case Verdict::OneOfSeveral: return "several";
        case Verdict::Anything: return "anything";
        case Verdict::Unknown: break;
    }
    return "unknown";
}

std::string samplesCsv(const Analysis& analysis, const RejectPoint& point) {
    const Study& study = *analysis.study;
    const auto& uncertainty = analysis.decisions.uncertainty();
    const auto& novelty = analysis.run->assessment.noveltyOr(uncertainty);
    std::string csv = "id,label,top,decision,size,uncertainty,novelty,rejected,verdict,mass,empty_mass,out_of_domain\n";
    for (const std::size_t row : study.data().rows()) {
        const auto decided = analysis.decisions.set(row);
        std::vector<std::string_view> names;
        for (const int k : decided) names.push_back(study.classes[k]);
        const int label = study.labels[row];
        csv += fmt::format("{},{},{},{},{},{},{},{:d},{},{:.7g},{:.7g},{:d}\n", csvText(study.ids[row]),
                           label >= 0 ? csvText(study.classes[label]) : "", csvText(study.classes[study.topClass(row)]),
                           csvText(fmt::format("{}", fmt::join(names, ";"))), decided.size(), uncertainty[row],
                           novelty[row], point.rejects(uncertainty[row]), verdictName(analysis.verdict(row)),
                           analysis.beliefs().massOf(row, decided), analysis.beliefs().massOf(row, {}),
                           label == kOutOfDomain);
    }
    return csv;
}

/// Relative to `folder`; empty unless every sample is a file.
std::vector<std::string> imagePaths(const Study& study, const Rows& rows, const fs::path& folder) {
    const fs::path base = fs::canonical(folder);
    std::map<fs::path, fs::path> relativeFolders;
    std::vector<std::string> paths;
    for (const std::size_t row : rows) {
        if (study.images[row].file.empty()) return {};
        const fs::path file = fs::absolute(study.images[row].file);
        const auto [entry, isNew] = relativeFolders.try_emplace(file.parent_path());
        std::error_code unreadable;
        if (isNew) entry->second = fs::proximate(file.parent_path(), base, unreadable);
        paths.push_back((entry->second / file.filename()).lexically_normal().string());
    }
    return paths;
}

}  // namespace

void prepareOutputFolder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (!error && ::access(folder.c_str(), W_OK) != 0) error.assign(errno, std::generic_category());
    if (error) throw InputError(folder, "results cannot be written in this folder: " + error.message());
}

std::vector<std::string> earlierResultsIn(const fs::path& folder) {
    std::vector<std::string> names{kSummaryFile, kSamplesFile, kOutputsFile, kBeliefsFile};
    std::error_code unreadable;
    std::erase_if(names, [&](const std::string& name) { return !fs::exists(folder / name, unreadable); });
    return names;
}

void exportResults(const Analysis& analysis, double rejectShare, const fs::path& folder) {
    const Study& study = *analysis.study;
    const Rows rows = study.data().rows();
    if (rows.empty())
        throw InputError(folder, "there are no results to write yet; the network has not reached the data");
    prepareOutputFolder(folder);
    writeSavedOutputs(folder / kOutputsFile, {.outputs = study.outputs().select(rows),
                                              .labels = select(study.labels, rows),
                                              .classes = study.classes,
                                              .paths = imagePaths(study, rows, folder)});
    const Beliefs& beliefs = analysis.beliefs();
    if (beliefs.isNested()) {
        writeNpz(folder / kBeliefsFile, {{"order", NpyArray::of(beliefs.order().select(rows))},
                                         {"masses", NpyArray::of(beliefs.masses().select(rows))}});
    } else {
        fs::remove(folder / kBeliefsFile);  // an earlier run's would pass for this one's
    }
    writeFile(folder / kSamplesFile, samplesCsv(analysis, analysis.evaluation.curve.at(rejectShare)));
    writeFile(folder / kSummaryFile, summaryJson(analysis, rejectShare));
}

}  // namespace beliefscope
