#pragma once

#include <QImage>

#include "core/project/project.h"
#include "core/workbench/charts.h"

namespace beliefscope::ui {

/// All that a report shows. It is gathered off the GUI thread.
struct ReportContent {
    Project project;
    std::shared_ptr<const Analysis> analysis;
    Ranking ranking;
    std::vector<LeftOut> leftOut;
    Analyses drawn;
    std::vector<std::pair<const ChartKind*, Chart>> charts;
    /// The most uncertain samples of the data. A picture is null where there is none.
    std::vector<std::pair<std::size_t, QImage>> uncertain;
};

ReportContent gatherReport(const Project& project, const std::shared_ptr<const Analysis>& analysis, Effort effort,
                           const Job& job);

/// One HTML file with its figures and pictures inside, and no scripts. It draws with widgets, so it needs the GUI
/// thread.
std::string reportHtml(const ReportContent& content);

}  // namespace beliefscope::ui
