#pragma once

#include <QTableWidget>

#include "core/workbench/ranking.h"

namespace beliefscope::ui {

/// A table with one row per method, best first. It shows either scores on the data or out-of-domain detection.
class MethodTable : public QTableWidget {
    Q_OBJECT

public:
    enum Content { DataScores, AllOutOfDomain, FirstOutOfDomainSet };

    MethodTable();
    /// Fills the table. `content` is a Content, or FirstOutOfDomainSet plus the index of a set. `ranking` is null or
    /// ranks these same analyses.
    void display(const Analyses& analyses, const Ranking* ranking, const Method& current, int content);

signals:
    void methodChosen(const std::string& name);
};

}  // namespace beliefscope::ui
