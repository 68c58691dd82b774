#pragma once

#include <QLayout>

namespace beliefscope::ui {

/// A layout that puts widgets in a row that wraps. Each gets its size hint.
class FlowLayout : public QLayout {
public:
    explicit FlowLayout(int gap);
    ~FlowLayout() override { qDeleteAll(items_); }

    void addItem(QLayoutItem* item) override { items_.append(item); }
    int count() const override { return static_cast<int>(items_.size()); }
    QLayoutItem* itemAt(int index) const override { return items_.value(index); }
    QLayoutItem* takeAt(int index) override { return index >= 0 && index < count() ? items_.takeAt(index) : nullptr; }

    Qt::Orientations expandingDirections() const override { return {}; }
    QSize sizeHint() const override { return {}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override { return arrange({0, 0, width, 0}, false); }
    void setGeometry(const QRect& area) override;

private:
    /// Lays the items out in `area`, and returns the height that they take. It only measures unless `movesItems` is
    /// set.
    int arrange(const QRect& area, bool movesItems) const;

    QList<QLayoutItem*> items_;
};

}  // namespace beliefscope::ui
