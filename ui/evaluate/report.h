#pragma once

#include <QImage>

#include "core/project/project.h"
#include "core/workbench/brief.h"
#include "core/workbench/charts.h"

namespace beliefscope::ui {

/// Everything that a report shows. It is gathered off the GUI thread.
struct ReportContent {
    Project project;
    std::shared_ptr<const Analysis> analysis;
    Ranking ranking;
    std::vector<LeftOut> leftOut;
    Analyses drawn;
    std::vector<std::pair<const ChartKind*, Chart>> charts;
    Audit audit;
    Brief brief;
    /// The most uncertain samples of the data.
    Rows uncertain;
    /// The picture of each row that is shown. It is null if the sample has none.
    std::map<std::size_t, QImage> pictures;
};

ReportContent gatherReport(const Project& project, const std::shared_ptr<const Analysis>& analysis, Effort effort,
                           const Job& job, const Audit* earlierAudit = nullptr);

/// Returns the report as one HTML page, with its figures and pictures embedded and no scripts. It draws with widgets,
/// so it must run on the GUI thread.
std::string reportHtml(const ReportContent& content);

}  // namespace beliefscope::ui
