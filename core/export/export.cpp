#include "core/export/export.h"

#include "core/base/files.h"
#include "core/export/samples_csv.h"
#include "core/export/summary.h"
#include "core/io/arrays/npz.h"
#include "core/io/arrays/saved_outputs.h"
#include "core/study/options.h"

namespace beliefscope {
namespace {

constexpr const char* kSummaryFile = "summary.json";
constexpr const char* kSamplesFile = "samples.csv";
constexpr const char* kOutputsFile = "outputs.npz";
constexpr const char* kBeliefsFile = "beliefs.npz";
constexpr const char* kPlacesFile = "where.npz";

/// Returns the images' paths relative to `folder`. It is empty unless every sample is a file.
std::vector<std::string> imagePaths(const Study& study, const Rows& rows, const fs::path& folder) {
    const fs::path base = fs::canonical(folder);
    std::map<fs::path, fs::path> relativeFolders;
    std::vector<std::string> paths;
    for (const std::size_t row : rows) {
        if (study.image(row).file.empty()) return {};
        const fs::path file = fs::absolute(study.image(row).file);
        const auto [entry, isNew] = relativeFolders.try_emplace(file.parent_path());
        std::error_code unreadable;
        if (isNew) entry->second = fs::proximate(file.parent_path(), base, unreadable);
        paths.push_back((entry->second / file.filename()).lexically_normal().string());
    }
    return paths;
}

bool isReadFrom(const fs::path& folder, const StudySpec& spec) {
    return spec.referenceSamples.empty() && isSameFile(spec.data, folder / kOutputsFile);
}

void writeOutputs(const Study& study, const Rows& rows, const fs::path& folder) {
    Outputs outputs = study.outputs().select(rows);
    // Without logits, a table's attributes would be read back as a backbone's features.
    if (!study.hasLogits() && !study.needsLabels()) outputs.logits = {rows.size(), study.classes().size()};
    writeSavedOutputs(folder / kOutputsFile, {.outputs = std::move(outputs),
                                              .labels = study.labelsOf(rows),
                                              .classes = study.classes(),
                                              .paths = imagePaths(study, rows, folder)});
}

}  // namespace

std::vector<std::string> earlierResultsIn(const fs::path& folder) {
    std::vector<std::string> names{kSummaryFile, kSamplesFile, kOutputsFile, kBeliefsFile, kPlacesFile};
    std::erase_if(names, [&](const std::string& name) { return !isThere(folder / name); });
    return names;
}

void exportResults(const Analysis& analysis, const Audit& audit, const Project& project, const fs::path& folder,
                   const Job& job) {
    const Study& study = *analysis.study;
    const Rows rows = study.wholeData();
    if (rows.empty())
        throw InputError(folder, "there are no results to write yet; the network has not reached the data");
    requireNoSourceIn(folder, project.spec);
    makeFolder(folder);
    job.throwIfStopped();
    // A stop is not heeded from here on, since it would leave a mix of old and new files.
    const auto report = [&](std::size_t written) {
        Job{{}, job.onProgress}.report({"Writing the results", written, 4});
    };
    report(0);
    if (!isReadFrom(folder, project.spec)) writeOutputs(study, rows, folder);
    report(1);
    const Beliefs& beliefs = analysis.beliefs();
    if (beliefs.isNested()) {
        writeNpz(folder / kBeliefsFile, {{"order", NpyArray::of(beliefs.order().select(rows))},
                                         {"masses", NpyArray::of(beliefs.masses().select(rows))}});
    } else {
        fs::remove(folder / kBeliefsFile);  // an earlier run's file would pass for this run's
    }
    if (audit.places) {
        writeNpz(folder / kPlacesFile, {{"support", NpyArray::of(audit.places->support, kSavedPlaceGrid)},
                                        {"strange", NpyArray::of(audit.places->strange, kSavedPlaceGrid)},
                                        {"ids", NpyArray::of(select(study.samples.ids, audit.places->rows))}});
    } else {
        fs::remove(folder / kPlacesFile);
    }
    report(2);
    writeFile(folder / kSamplesFile, samplesCsv(analysis, audit, rows, analysis.rejectPoint(project.rejectShare),
                                                marksByRow(project.marks, study)));
    report(3);
    writeFile(folder / kSummaryFile, summaryJson(analysis, audit, project.rejectShare));
}

void exportAttributes(const Study& study, const fs::path& folder) {
    makeFolder(folder);
    for (const char* name : {kOutputsFile, kBeliefsFile, kPlacesFile}) fs::remove(folder / name);
    writeFile(folder / kSamplesFile, attributesCsv(study));
    writeFile(folder / kSummaryFile, attributesSummaryJson(study));
}

void exportFeatures(const Study& study, const StudySpec& spec, const fs::path& folder) {
    makeFolder(folder);
    if (!isReadFrom(folder, spec)) writeOutputs(study, study.wholeData(), folder);
    fs::remove(folder / kBeliefsFile);
    writeFile(folder / kSamplesFile, labelsCsv(study));
    writeFile(folder / kSummaryFile, attributesSummaryJson(study));
}

void requireNoSourceIn(const fs::path& folder, StudySpec spec) {
    if (isReadFrom(folder, spec)) return;
    for (const std::string& name : earlierResultsIn(folder)) {
        for (const fs::path* source : pathsOf(spec)) {
            if (isSameFile(*source, folder / name))
                throw InputError(*source,
                                 "the results would replace this file, which the study reads; choose another folder");
        }
    }
}

}  // namespace beliefscope
