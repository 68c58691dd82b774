#pragma once

#include <QTableWidget>

#include "core/open/labelling.h"

namespace beliefscope::ui {

/// Each folder or label with the class that it was taken for, which a click can change.
class MappingTable : public QTableWidget {
    Q_OBJECT

public:
    MappingTable();
    /// What found no class comes first.
    void display(std::vector<LabelMatch> matches, const std::vector<std::string>& classes);

signals:
    void corrected(const std::string& name, int label);

private:
    class Chooser;
    std::vector<LabelMatch> matches_;
    QStringList choices_;  ///< out-of-domain, no label, then the classes
};

}  // namespace beliefscope::ui
