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
        study.label(row) == kOutOfDomain, bool{analysis.isLabelError[row]});
}

std::string headerOf(const Study& study, bool hasAccord) {
    std::string header =
        "id,label,top,decision,size,uncertainty,novelty,rejected,verdict,mass,empty_mass,out_of_domain,"
        "likely_label_error,data_set,tags,corrected_label";
    if (hasAccord) header += ",conflict,ignorance";
    for (const Category& category : study.categories()) {
        // A user's column that has the name of one of ours is renamed, so that scripts still get ours.
        std::string name = category.name();
        while (fmt::format(",{},", header).find(fmt::format(",{},", name)) != std::string::npos) name += '_';
        header.append(",").append(csvText(name));
    }
    return header + '\n';
}

}  // namespace

std::string samplesCsv(const Analysis& analysis, const Rows& rows, const RejectPoint& point, const RowMarks& marks) {
    const Study& study = *analysis.study;
    const std::vector<Accord>& accord = analysis.run->assessment.accord;
    std::string csv = headerOf(study, !accord.empty());
    for (const std::size_t row : rows) {
        const Mark mark = marks.contains(row) ? marks.at(row) : Mark();
        csv += fmt::format("{},{},{},{},{}", idAndLabel(study, row), results(analysis, row, point),
                           csvText(study.setOf(row).name), csvText(fmt::format("{}", fmt::join(mark.tags, ";"))),
                           csvText(mark.correctedLabel));
        if (!accord.empty()) csv += fmt::format(",{:.7g},{:.7g}", accord[row].conflict, accord[row].ignorance);
        for (const Category& category : study.categories()) csv.append(",").append(csvText(category.at(row)));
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

}  // namespace beliefscope
