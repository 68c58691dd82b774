#pragma once

#include <QTableWidget>

#include "core/workbench/ranking.h"

namespace beliefscope::ui {

/// One row a method, the best first: its scores on the data, or how well it finds out-of-domain samples.
class MethodTable : public QTableWidget {
    Q_OBJECT

public:
    enum Content { DataScores, AllOutOfDomain, FirstOutOfDomainSet };

    MethodTable();
    /// `content` is a Content, or FirstOutOfDomainSet plus the index of a set. `ranking`, where there is one, is of
    /// these analyses.
    void display(const Analyses& analyses, const Ranking* ranking, const Method& current, int content);

signals:
    void methodChosen(const std::string& name);
};

}  // namespace beliefscope::ui
