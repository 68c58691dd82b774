#pragma once

#include <QTableWidget>

#include "core/study/analysis.h"

namespace beliefscope::ui {

/// One row a method: its scores on the data, or how well it finds out-of-domain samples.
class MethodTable : public QTableWidget {
    Q_OBJECT

public:
    enum Content { DataScores, AllOutOfDomain, FirstOutOfDomainSet };

    MethodTable();
    /// `content` is a Content, or FirstOutOfDomainSet plus the index of a set.
    void display(const Comparison& comparison, const Method& current, int content);

signals:
    void methodChosen(const std::string& name);
};

}  // namespace beliefscope::ui
