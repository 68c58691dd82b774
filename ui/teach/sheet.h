#pragma once

#include <QWidget>

namespace beliefscope::ui {

/// A small painted table under a title, whose numbers can have bars behind them.
class Sheet : public QWidget {
public:
    struct Cell {
        QString text;
        /// The length of the bar behind the text, from 0 to 1.
        double bar = 0;
        bool isAlarm = false;
    };
    using Row = std::vector<Cell>;

    explicit Sheet(const QString& name);
    /// Shows a table. Its first row and first column are headings.
    void display(const QString& title, std::vector<Row> rows, const QString& note = {});

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void fit();
    void paintRow(QPainter& painter, const QRectF& area, const Row& row, bool isHeading) const;

    QString title_;
    std::vector<Row> rows_;
    QString note_;
};

}  // namespace beliefscope::ui
