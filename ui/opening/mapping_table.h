#pragma once

#include <QTableWidget>

#include "core/open/labelling.h"

namespace beliefscope::ui {

/// Lists each folder or label with the class that it was mapped to. A click changes the class.
class MappingTable : public QTableWidget {
    Q_OBJECT

public:
    MappingTable();
    /// Names that matched no class are listed first.
    void display(std::vector<LabelMatch> matches, const std::vector<std::string>& classes);

signals:
    void corrected(const std::string& name, int label);

private:
    class Chooser;
    std::vector<LabelMatch> matches_;
    QStringList choices_;  ///< out-of-domain, no label, then the classes
};

}  // namespace beliefscope::ui
