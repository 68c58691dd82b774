#include "core/export/samples_csv.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/io/csv.h"

namespace beliefscope {
namespace {

std::string idAndLabel(const Study& study, std::size_t row) {
    return csvText(study.id(row)) + ',' + (study.label(row) >= 0 ? csvText(study.classes()[study.label(row)]) : "");
}

std::string results(const Analysis& analysis, std::size_t row, const RejectPoint& point) {
    const Study& study = *analysis.study;
    const auto& uncertainty = analysis.decisions.uncertainty();
    const auto decided = analysis.decisions.set(row);
    const auto names = collect<std::string>(decided, [&](int k) { return study.classes()[k]; });
    return fmt::format(
        "{},{},{},{},{},{:d},{},{:.7g},{:.7g},{:d},{:d}", csvText(study.classes()[analysis.topClass(row)]),
        csvText(fmt::format("{}", fmt::join(names, ";"))), decided.size(), uncertainty[row],
        analysis.run->assessment.noveltyOr(uncertainty)[row], point.rejects(uncertainty[row]),
        wordFor(analysis.verdict(row)), analysis.beliefs().massOf(row, decided), analysis.beliefs().massOf(row, {}),
        study.label(row) == kOutOfDomain, analysis.labelErrors->isLikely(row));
}

/// A column that follows the user's own, so that adding one moves no other.
struct LastColumn {
    std::string name;
    std::function<std::string(std::size_t row)> cellOf;
};

std::vector<LastColumn> lastColumns(const Analysis& analysis, const Audit& audit) {
    const Study& study = *analysis.study;
    std::vector<LastColumn> columns{
        {"label_error",
         [&](std::size_t row) {
             return study.label(row) >= 0 ? fmt::format("{}", analysis.labelErrors->chances[row]) : "";
         }},
        {"duplicate_of", [&](std::size_t row) {
             const auto original = audit.duplicates.originals.find(row);
             return original == audit.duplicates.originals.end() ? "" : csvText(study.keyOf(original->second));
         }}};
    const auto ofBatch = [&](const std::vector<double>& values) {
        return [&](std::size_t row) {
            const auto place = values.empty() ? std::nullopt : audit.batch->placeOf(row);
            return place ? fmt::format("{}", values[*place]) : "";
        };
    };
    if (audit.batch)
        columns.insert(columns.end(),
                       {{"batch_novelty", ofBatch(audit.batch->scores)}, {"batch_p", ofBatch(audit.batch->pValues)}});
    if (analysis.pass) columns.push_back({"passed", [&](std::size_t row) { return analysis.passes(row) ? "1" : "0"; }});
    return columns;
}

std::string headerOf(const Study& study, bool hasAccord, const std::vector<LastColumn>& last) {
    std::string header =
        "id,label,top,decision,size,uncertainty,novelty,rejected,verdict,mass,empty_mass,out_of_domain,"
        "likely_label_error,data_set,tags,corrected_label";
    if (hasAccord) header += ",conflict,ignorance";
    // A column that has the name of an earlier one is renamed, so that scripts still get the earlier one.
    const auto append = [&](std::string name) {
        while (fmt::format(",{},", header).find(fmt::format(",{},", name)) != std::string::npos) name += '_';
        header.append(",").append(csvText(name));
    };
    for (const Category& category : study.categories()) append(category.name());
    for (const LastColumn& column : last) append(column.name);
    return header + '\n';
}

}  // namespace

std::string samplesCsv(const Analysis& analysis, const Audit& audit, const Rows& rows, const RejectPoint& point,
                       const RowMarks& marks) {
    const Study& study = *analysis.study;
    const std::vector<Accord>& accord = analysis.run->assessment.accord;
    const std::vector<LastColumn> last = lastColumns(analysis, audit);
    std::string csv = headerOf(study, !accord.empty(), last);
    for (const std::size_t row : rows) {
        const Mark mark = marks.contains(row) ? marks.at(row) : Mark();
        csv += fmt::format("{},{},{},{},{}", idAndLabel(study, row), results(analysis, row, point),
                           csvText(study.setOf(row).name), csvText(fmt::format("{}", fmt::join(mark.tags, ";"))),
                           csvText(fmt::format("{}", fmt::join(mark.label.names, ";"))));
        if (!accord.empty()) csv += fmt::format(",{:.7g},{:.7g}", accord[row].conflict, accord[row].ignorance);
        for (const Category& category : study.categories()) csv.append(",").append(csvText(category.at(row)));
        for (const LastColumn& column : last) csv.append(",").append(column.cellOf(row));
        csv += '\n';
    }
    return csv;
}

std::string attributesCsv(const Study& study) {
    const Attributes& attributes = study.attributes();
    std::string csv = "id,label";
    for (const Attributes::Column& column : attributes.columns) csv.append(",").append(csvText(column.name));
    for (std::size_t row = 0; row < study.size(); ++row) {
        csv.append("\n").append(idAndLabel(study, row));
        for (std::size_t c = 0; c < attributes.columns.size(); ++c) {
            const std::string cell = attributes.textAt(row, c);
            csv.append(",").append(attributes.columns[c].levels.empty() ? cell : csvText(cell));
        }
    }
    return csv + '\n';
}

std::string labelsCsv(const Study& study) {
    const Labels& labels = study.labels;
    std::string csv = "id,label,one_of,use\n";
    for (std::size_t row = 0; row < study.size(); ++row) {
        const bool isOfData = study.samples.originOf(row).role == Role::Data;
        if (!isOfData && !labels.corrections.contains(row)) continue;
        const int label = labels.of(row);
        const auto set = collect<std::string>(labels.sets.contains(row) ? labels.sets.at(row) : std::vector<int>(),
                                              [&](int k) { return labels.classes[k]; });
        csv += fmt::format("{},{},{},{}\n", csvText(isOfData ? study.id(row) : study.keyOf(row)),
                           csvText(label >= 0              ? labels.classes[label]
                                   : label == kOutOfDomain ? kOutOfDomainLabel
                                                           : ""),
                           csvText(fmt::format("{}", fmt::join(set, ";"))),
                           std::ranges::binary_search(labels.random, row) ? "random"
                           : study.isTraining(row)                        ? "training"
                                                                          : "");
    }
    return csv;
}

}  // namespace beliefscope
