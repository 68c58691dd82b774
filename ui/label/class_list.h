#pragma once

#include "core/metrics/two_sample.h"
#include "ui/state/workspace.h"
#include "ui/widgets/row_chart.h"

namespace beliefscope::ui {

/// The classes with their keys, their numbers of labels, and the model's results on their random samples.
class ClassList : public RowChart {
public:
    explicit ClassList(Workspace& workspace);

    const std::string& nameAt(int index) const { return entries_.at(index).name; }
    /// Returns the class that a typed character stands for.
    std::optional<std::string> classOfKey(const QString& typed) const;
    /// `results` is by the classes of `study`.
    void setResults(const Study& study, const std::vector<Count>& results);

private:
    struct Entry {
        std::string name;
        int classIndex = 0;
        std::size_t labels = 0;
    };

    void display();
    void showEvent(QShowEvent* /*event*/) override { display(); }
    void paintRow(QPainter& painter, const QRectF& area, int index) const override;
    void paintFooter(QPainter& painter, const QRectF& area) const override;
    QString rowTooltip(int index) const override;
    Count resultAt(int index) const;

    Workspace& workspace_;
    std::vector<Entry> entries_;
    std::size_t unlisted_ = 0;
    std::map<std::string, Count> results_;
};

/// Returns the classes that have a key, in the order of the keys, as indices into `Marking::classes`.
std::vector<int> classesWithKeys(const Workspace& workspace);

}  // namespace beliefscope::ui
